package dev.deltaic.internal.table.commit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.deltaic.internal.table.action.LogPaths;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import dev.deltaic.storage.internal.Job;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * Keeps a slow write from losing for ever to quick ones in other processes. A write that starves
 * leaves a note in the log's folder, and writers that see it stand back for as long as it asks.
 *
 * <p>It is a courtesy, and no lock: the log alone decides who wins, other engines ignore the note,
 * and any failure here is only logged.
 */
final class Precedence {
  /** Looking costs a request, so only the writer of every tenth version does. */
  private static final int LOOK_EVERY = 10;

  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(2);
  private static final long LONGEST_PAUSE_MILLIS = 50;

  private final Location note;
  private volatile boolean isRequested;

  Precedence(Location table) {
    this.note = table.resolve(LogPaths.LOG_FOLDER + "/_deltaic_precedence");
  }

  /** Asks the others to stand back. The request is there only if nobody else's was. */
  Optional<Runnable> request(Duration duration) {
    byte[] content = (duration.toMillis() + " " + UUID.randomUUID()).getBytes(US_ASCII);
    if (!quietly(() -> note.createIfAbsent(content))) {
      isRequested = true;
      return Optional.empty();
    }
    return Optional.of(() -> withdraw(content));
  }

  /** Looks for a note, if it is this version's turn. A remote store is asked beside other work. */
  Job<Boolean> lookAfter(long version, Workers workers) {
    boolean isDue = version % LOOK_EVERY == 0;
    Job<Boolean> look =
        Job.of(
            () -> {
              if (isDue && quietly(() -> note.stat().isPresent())) {
                isRequested = true;
              }
            });
    if (isDue && note.isRemote()) {
      look.offerTo(workers.waiting().executor());
    }
    return look;
  }

  /** Waits, though not past {@code limit}, while a request that this process has seen stands. */
  void giveWay(Duration limit) throws InterruptedException {
    if (!isRequested) {
      return;
    }
    Optional<byte[]> content = read();
    if (content.isPresent()) {
      Duration asked = durationOf(content.get());
      long start = System.nanoTime();
      for (long pause = 1;
          stands(content.get());
          pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        Duration waited = Duration.ofNanos(System.nanoTime() - start);
        if (waited.compareTo(asked) > 0) {
          withdraw(content.get()); // Its writer has died.
          break;
        } else if (waited.compareTo(limit) > 0) {
          break;
        }
        MILLISECONDS.sleep(pause);
      }
    }
    isRequested = false;
  }

  private static Duration durationOf(byte[] content) {
    String millis = new String(content, US_ASCII).replaceFirst("(?s) .*", "");
    return millis.matches("\\d{1,15}")
        ? Duration.ofMillis(Math.min(Long.parseLong(millis), LONGEST_REQUEST.toMillis()))
        : Duration.ZERO;
  }

  private void withdraw(byte[] content) {
    if (stands(content)) {
      quietly(
          () -> {
            note.delete();
            return true;
          });
    }
  }

  private boolean stands(byte[] content) {
    return read().filter(found -> Arrays.equals(found, content)).isPresent();
  }

  private Optional<byte[]> read() {
    try {
      return note.read();
    } catch (StorageException e) {
      return Optional.empty();
    }
  }

  private boolean quietly(BooleanSupplier call) {
    try {
      return call.getAsBoolean();
    } catch (StorageException e) {
      LoggerFactory.getLogger(Precedence.class).debug("Could not use {}", note, e);
      return false;
    }
  }
}

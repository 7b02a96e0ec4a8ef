package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.base.TableException.Kind.CONFLICT;
import static dev.deltaic.internal.table.base.TableException.Kind.INTERRUPTED;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deltaic.internal.table.base.TableException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one write waits for others, and when it gives up. Its time counts from its first loss. */
final class Patience implements AutoCloseable {
  private static final long FIRST_PAUSE_NANOS = 1_000_000;
  private static final int MAX_DOUBLINGS = 6;

  /** A write that has lost this often, and for this long, is starving. */
  private static final int STARVING_LOSSES = 3;

  private static final long STARVING_NANOS = 250_000_000;

  /** What the other writers need to notice a request for precedence. */
  private static final Duration NOTICE = Duration.ofSeconds(5);

  private final Duration deadline;
  private final Precedence precedence;
  private Optional<Runnable> request = Optional.empty();
  private long requestEnd;
  private long attemptStart = System.nanoTime();
  private long longestAttempt;
  private long firstLoss;
  private int losses;

  Patience(Duration deadline, Precedence precedence) {
    this.precedence = precedence;
    this.deadline = deadline;
  }

  /** Does some work while holding a lock, if one is given. */
  <T> T holding(@Nullable Lock lock, Supplier<T> work) {
    if (lock == null) {
      return work.get();
    }
    try {
      if (!lock.tryLock(NANOSECONDS.convert(deadline), NANOSECONDS)) {
        throw givenUp(deadline);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** Notes that another writer won, and throws if that has gone on for too long. */
  void lose() {
    long now = System.nanoTime();
    longestAttempt = Math.max(longestAttempt, now - attemptStart);
    attemptStart = now;
    if (losses++ == 0) {
      firstLoss = now;
    }
    if (now - firstLoss >= NANOSECONDS.convert(deadline)) {
      throw givenUp(deadline);
    }
    boolean isStarving = losses >= STARVING_LOSSES && now - firstLoss >= STARVING_NANOS;
    if (isStarving && (request.isEmpty() || now - requestEnd > 0)) {
      close();
      Duration needed = NOTICE.plusNanos(4 * longestAttempt);
      request = precedence.request(needed);
      requestEnd = now + needed.toNanos();
    }
  }

  /** Stands back for a starving write, unless this is the one. */
  void giveWay() {
    if (request.isEmpty()) {
      try {
        precedence.giveWay(deadline);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw interrupted();
      }
    }
    attemptStart = System.nanoTime();
  }

  /** Loses, and pauses for a random time so that rivals fall out of step. */
  void backOff() {
    lose();
    long longest = FIRST_PAUSE_NANOS << Math.min(losses - 1, MAX_DOUBLINGS);
    try {
      NANOSECONDS.sleep(ThreadLocalRandom.current().nextLong(longest));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
    giveWay();
  }

  @Override
  public void close() {
    request.ifPresent(Runnable::run);
    request = Optional.empty();
  }

  static TableException givenUp(Duration deadline) {
    return CONFLICT.error(
        ("Other writers kept this write from committing for %s ms. Nothing was committed. Try"
                + " again, or raise Lakehouse.builder().conflictDeadline(...).")
            .formatted(deadline.toMillis()));
  }

  static TableException interrupted() {
    return INTERRUPTED.error("The thread was interrupted. Nothing was committed.");
  }
}

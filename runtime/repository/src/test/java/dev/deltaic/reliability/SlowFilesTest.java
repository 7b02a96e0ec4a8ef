package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.DeltaicException;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Interceptor.Call;
import dev.deltaic.storage.Storage;
import dev.deltaic.storage.StorageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files become durable beside the write that made them, and nothing may overtake that. */
class SlowFilesTest {
  private static final List<Consumer<Repository<Entry, Long>>> WRITES =
      List.of(
          entries -> entries.append(Entry.of(100)),
          entries -> entries.upsert(Entry.of(1).plus(1)),
          entries -> entries.deleteById(2L),
          entries -> entries.updateWhere(Entry_.id.lt(6L), entry -> entry.plus(1)),
          entries ->
              entries.transaction(
                  tx -> {
                    tx.insertAll(Entry.range(200, 204));
                    tx.deleteById(200L);
                  }),
          entries -> entries.maintenance().optimize().execute());

  @TempDir Path root;

  private final Set<String> unfinished = ConcurrentHashMap.newKeySet();
  private final List<String> tooEarly = new CopyOnWriteArrayList<>();
  private final AtomicInteger finishesToFault = new AtomicInteger(-1);

  private Lakehouse open() {
    Interceptor slow =
        (call, target, proceed) -> {
          String name = target.name();
          if (call == Call.CREATE) {
            unfinished.add(name);
          } else if (call == Call.FINISH) {
            LockSupport.parkNanos(15_000_000);
            if (finishesToFault.getAndDecrement() == 0) {
              throw new StorageException("The disk failed.");
            }
            Object result = proceed.get();
            unfinished.remove(name);
            return result;
          } else if (call == Call.OPEN
              ? unfinished.contains(name)
              : namesFiles(call, name) && !unfinished.isEmpty()) {
            tooEarly.add(call + " " + name);
          }
          return proceed.get();
        };
    return Lakehouse.builder().storage(Storage.standard().intercepted(slow)).open(root);
  }

  private static boolean namesFiles(Call call, String name) {
    return call == Call.CREATE_IF_ABSENT && name.matches("(?!0{20})\\d{20}\\.json");
  }

  @Test
  void noFileIsReadOrCommittedBeforeItIsDurableOrAfterItHasFailed() {
    try (Lakehouse lake = open()) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.insertAll(Entry.range(0, 20));
      for (Consumer<Repository<Entry, Long>> write : WRITES) {
        Set<String> files = new Disk(root).files().keySet();
        for (int finish = 0; fails(finish, () -> write.accept(entries)); finish++) {
          assertThat(new Disk(root).files().keySet()).isEqualTo(files);
          unfinished.clear();
        }
      }
      assertThat(tooEarly).isEmpty();
      assertThat(entries.version()).isEqualTo(1 + WRITES.size());
      assertThat(lake.table("entries").verify().problems()).isEmpty();
    }
  }

  /** Runs a write, which must fail if and only if it comes to finish so many files and one more. */
  private boolean fails(int finishesBefore, Runnable write) {
    finishesToFault.set(finishesBefore);
    try {
      write.run();
      assertThat(finishesToFault).hasValueGreaterThanOrEqualTo(0);
      return false;
    } catch (DeltaicException e) {
      assertThat(e).hasMessageContaining("The disk failed.");
      return true;
    }
  }

  @Test
  void aStepWhoseFileFailsHasNoEffectOnItsTransaction() {
    try (Lakehouse lake = open()) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.append(Entry.of(1));

      entries.transaction(
          tx -> {
            tx.append(Entry.of(2));
            assertThat(fails(0, () -> tx.append(Entry.of(3)))).isTrue();
            assertThat(fails(0, () -> tx.upsert(Entry.of(1).plus(1)))).isTrue();
            tx.append(Entry.of(4));
          });

      assertThat(entries.findAll())
          .containsExactlyInAnyOrder(Entry.of(1), Entry.of(2), Entry.of(4));
      assertThat(lake.table("entries").verify().problems()).isEmpty();
    }
  }
}

package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GivenExecutorTest {
  /** A container's executor may refuse work with an exception of its own, at any moment. */
  @Test
  void aCommitStandsIfTheExecutorFailsRightAfterIt() {
    Store store = new Memory();
    Executor closesAtCommit =
        task -> {
          if (store.files().containsKey(StaleHandleTest.Cases.log(2, ".json"))) {
            throw new IllegalStateException("The executor is closed.");
          }
        };
    try (Lakehouse lake = store.open(Store.builder().executor(closesAtCommit), new Faults());
        Lakehouse other = store.open()) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.append(Entry.of(1));

      Simulation.Ending ending = Simulation.Ending.of(() -> entries.append(Entry.of(2)));

      assertThat(new EntryRepository(other).findAll()).hasSize(2);
      assertThat(ending).isEqualTo(Simulation.Ending.ACKNOWLEDGED);
    }
  }

  @Test
  void writesGoOnWhenNoThreadCanBeStarted() {
    Executor exhausted =
        task -> {
          throw new OutOfMemoryError("unable to create native thread");
        };
    try (Lakehouse lake = new Memory().open(Store.builder().executor(exhausted), new Faults())) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      Entry.range(0, 12).forEach(entries::append);

      assertThat(entries.count()).isEqualTo(12);
    }
  }

  /** Spring's SimpleAsyncTaskExecutor with a limit is of this kind. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void workFinishesOnAnExecutorThatWaitsForRoom(boolean isRemote, @TempDir Path root) {
    Semaphore room = new Semaphore(1);
    Executor throttled =
        task -> {
          room.acquireUninterruptibly();
          Thread thread =
              new Thread(
                  () -> {
                    task.run();
                    room.release();
                  });
          thread.setDaemon(true);
          thread.start();
        };
    Lakehouse.Builder builder = Lakehouse.builder().executor(throttled);
    Lakehouse lake = isRemote ? new Memory().open(builder, new Faults()) : builder.open(root);
    Repository<Entry, Long> entries = new EntryRepository(lake);
    for (int round = 0; round < 5; round++) {
      entries.upsertAll(Entry.range(0, 20 + round));
    }

    assertThat(entries.findAll()).hasSize(24);
    lake.close();
  }
}

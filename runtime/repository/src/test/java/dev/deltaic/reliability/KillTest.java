package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Jvm;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.Verification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, unit = TimeUnit.MINUTES)
class KillTest {
  private static final int KILLED = 128 + 9;

  @TempDir Path folder;

  /** Most of the time goes to starting JVMs, so several tables take their kills at once. */
  @Test
  void killedWritersLoseNothingThatWasAcknowledged() throws Exception {
    List<FutureTask<Boolean>> tables = new ArrayList<>();
    for (int i = 0; i < Effort.of(1, 4); i++) {
      Path root = folder.resolve("lake" + i);
      Random random = new Random(Effort.SEED + 1000L * i);
      tables.add(new FutureTask<>(() -> kill(Effort.of(4, 50), root, random)));
      new Thread(tables.get(i)).start();
    }
    for (FutureTask<Boolean> table : tables) {
      assertThat(table.get()).isTrue();
    }
  }

  /** Two writers at a time contend, checkpoint and optimize until they are killed. */
  private static boolean kill(int kills, Path root, Random random) throws Exception {
    Set<Long> acknowledged = new HashSet<>();
    try (Lakehouse lake = Lakehouse.open(root)) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.insert(Entry.of(0));
      entries.schema().setProperty("delta.checkpointInterval", "4");
      for (int killed = 0; killed < kills; killed += 2) {
        try (Jvm one = new Jvm(Writer.class, "128m");
            Jvm other = new Jvm(Writer.class, "128m")) {
          one.send("record", root, (killed + 1) * 1_000_000L + random.nextInt(5), 999_000);
          other.send("record", root, (killed + 2) * 1_000_000L + random.nextInt(5), 999_000);
          for (Jvm writer : List.of(one, other)) {
            acknowledged.add(writer.number());
            Thread.sleep(random.nextInt(400));
            writer.kill();
            writer.rest().forEach(id -> acknowledged.add(Long.valueOf(id)));
            assertThat(writer.exitCode()).isEqualTo(KILLED);
          }
        }
        List<Long> ids = entries.findAll().stream().map(Entry::id).filter(id -> id > 0).toList();
        assertThat(ids).doesNotHaveDuplicates();
        assertThat(new HashSet<>(ids).containsAll(acknowledged)).as("all are there").isTrue();
        assertThat(ids.size() - acknowledged.size()).isLessThanOrEqualTo(killed + 2);
        assertThat(entries.findById(0L).orElseThrow().amount()).isEqualTo(ids.size());
      }
      Verification whole = lake.table("entries").verify();
      assertThat(whole.problems()).isEmpty();
      Effort.report(
          "kills",
          "%s kills, %s acknowledged, %s stored, %s"
              .formatted(kills, acknowledged.size(), entries.count() - 1, whole));
      return whole.isSound();
    }
  }
}

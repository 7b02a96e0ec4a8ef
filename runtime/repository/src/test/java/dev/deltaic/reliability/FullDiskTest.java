package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.DeltaicException;
import dev.deltaic.Jvm;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The system itself refuses a write half way, as a limit on the size of files makes it. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  @TempDir Path root;

  @Test
  void aWriteThatRunsOutOfRoomLeavesNothingAndTheNextOneWorks() throws InterruptedException {
    List<String> limited = List.of("sh", "-c", "ulimit -f 8192 && exec \"$@\"", "sh");
    try (Jvm writer = new Jvm(limited, FullDiskTest.class, "128m", root)) {
      String output = String.join("\n", writer.rest());
      assertThat(writer.exitCode()).as(output).isZero();
    }

    assertThat(new Disk(root).files().keySet())
        .filteredOn(path -> !path.matches(".*/\\d{20}\\.(json|crc)"))
        .hasSize(2);
    try (Lakehouse lake = Lakehouse.open(root)) {
      assertThat(new EntryRepository(lake).findAll()).containsOnly(Entry.of(0), Entry.of(1));
      assertThat(lake.table("entries").verify().problems()).isEmpty();
    }
  }

  public static void main(String[] arguments) {
    try (Lakehouse lake = Lakehouse.open(arguments[0])) {
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.append(Entry.of(0));
      // The first fails in a data file, and the second in a temporary one.
      for (Runnable write :
          List.<Runnable>of(() -> entries.appendAll(many()), () -> entries.upsertAll(many()))) {
        assertThatThrownBy(write::run)
            .isExactlyInstanceOf(DeltaicException.class)
            .hasMessageContainingAll("Table 'entries'", "File too large");
      }
      entries.append(Entry.of(1));
    }
  }

  private static Stream<Entry> many() {
    return new Random(1).longs(3_000_000).mapToObj(id -> new Entry(id, "even", (int) (id >> 20)));
  }
}

package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.deltaic.Analysis.ColumnStatistics;
import dev.deltaic.TableHealth.Advice;
import dev.deltaic.TableHealth.Partition;
import dev.deltaic.TableHealth.Remedy;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.deletion.DeletionVector;
import dev.deltaic.internal.table.deletion.DeletionVectors;
import dev.deltaic.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthTest extends MaintenanceFixture {
  @Test
  void analyzeReportsOnTheLiveRowsOfEachColumn() {
    items.appendAll(
        numbered(20_000)
            .map(i -> new Item(i.id(), "s" + i.id() % 3, 5, i.id() < 10 ? "l" + i.id() : null)));
    items.deleteById(0L);

    Analysis analysis = items.maintenance().analyze();

    assertThat(analysis.rows()).isEqualTo(19_999);
    assertThat(analysis.commit().changed()).isFalse();
    assertThat(analysis.columns())
        .extracting(
            ColumnStatistics::name,
            ColumnStatistics::nulls,
            c -> c.min().orElseThrow(),
            c -> c.max().orElseThrow())
        .containsExactly(
            tuple("id", 0L, 1L, 19_999L),
            tuple("shelf", 0L, "s0", "s2"),
            tuple("stock", 0L, 5, 5),
            tuple("label", 19_990L, "l1", "l9"));
    assertThat(analysis.columns().get(0).distinct().orElseThrow()).isBetween(19_000L, 20_000L);
    assertThat(analysis.columns().get(1).distinct()).hasValue(3);
  }

  @Test
  void analyzeGivesFilesTheStatisticsThatTheyLack() throws IOException {
    fill(3, 10);
    String written = liveFiles("readings").get(0).stats();
    for (long version = 1; version <= 2; version++) {
      Path commit = commitFile("readings", version);
      Files.writeString(commit, Files.readString(commit).replace("\"stats\":", "\"ignored\":"));
    }
    try (Lakehouse fresh = Lakehouse.open(root)) {
      Repository<Reading, Long> table = readings(fresh);
      assertThat(table.maintenance().health().advice())
          .extracting(Advice::remedy)
          .containsExactly(Remedy.ANALYZE);
      table.deleteById(15L);

      Commit commit = table.maintenance().analyze().commit();

      assertThat(commit.operation()).isEqualTo("COMPUTE STATS");
      assertThat(commit.metrics()).containsEntry("numFiles", 2L);
      assertThat(liveFiles("readings"))
          .hasSize(3)
          .extracting(AddFile::stats)
          .contains(written)
          .anyMatch(
              stats -> stats.contains("\"tightBounds\":false") && stats.contains("\"id\":19"));
      assertThat(table.findAll()).hasSize(29);
      assertThat(table.maintenance().analyze().commit().changed()).isFalse();
    }
  }

  @Test
  void healthCountsEachPartitionAndSaysWhatToRun() {
    items.appendAll(numbered(10));
    items.append(new Item(10, "b", 1, null));
    items.append(new Item(11, "b", 1, null));
    assertThat(items.maintenance().health().advice()).isEmpty();
    items.deleteWhere(Item_.id.lt(3L));

    TableHealth health = items.maintenance().health();

    assertThat(health.deletedShare()).isEqualTo(0.25);
    assertThat(health.fileSizes()).hasSize(3).isSorted();
    assertThat(health.bytes()).isEqualTo(items.maintenance().detail().sizeInBytes());
    assertThat(health.partitions())
        .extracting(Partition::values, Partition::files, Partition::rows, Partition::deletedRows)
        .containsExactly(
            tuple(Map.of("shelf", "b"), 2L, 2L, 0L), tuple(Map.of("shelf", "a"), 1L, 7L, 3L));
    assertThat(health.advice())
        .containsExactly(new Advice(Remedy.OPTIMIZE, false, "25% of the stored rows are deleted."));

    items.maintenance().upkeep();
    try (Lakehouse later = daysLater(8)) {
      Maintenance<?> maintenance = later.table("items").maintenance();
      assertThat(maintenance.health().advice())
          .extracting(Advice::remedy)
          .containsExactly(Remedy.VACUUM);
      maintenance.upkeep();
      assertThat(maintenance.health().advice()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 1001})
  void warnsAboveAThousandFilesInAPartition(int count) {
    items.append(Item.of(1, 1));
    AddFile real = liveFiles("items").get(0);
    List<Action> more = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      more.add(AddFile.of("copy" + i, real.partitionValues(), real.size(), 0, real.stats()));
    }
    log("items").tryCommit(log("items").latest().orElseThrow(), more);

    assertThat(items.maintenance().health().advice())
        .filteredOn(Advice::warning)
        .extracting(Advice::reason)
        .isEqualTo(
            count > 1000
                ? List.of("The partition {shelf=a} has 1001 files, which is over 1000.")
                : List.of());
  }

  @Test
  void aFileWhoseRowsAreAllDeletedGoesWithoutASuccessor() {
    fill(1, 1);
    AddFile file = liveFiles("readings").get(0);
    Location folder = Location.of(root.resolve("readings"));
    DeletionVector all =
        DeletionVectors.write(
                name -> folder.resolve(name).create(),
                List.of(org.roaringbitmap.RoaringBitmap.bitmapOf(0)))
            .get(0);
    log("readings")
        .tryCommit(
            log("readings").latest().orElseThrow(),
            List.of(file.remove(0, true), file.withDeletionVector(all, 1)));

    readings.maintenance().upkeep();

    assertThat(liveFiles("readings")).isEmpty();
  }

  @DeltaTable(name = "readings", external = true)
  record OthersReading(long id) {}

  @Test
  void aTableThatIsKnownOnlyAsExternalIsLeftToItsOwner() {
    fill(3, 1);
    items.append(Item.of(1, 1));
    try (Lakehouse guest = Lakehouse.open(root)) {
      long version = guest.eventRepository(OthersReading.class).version();

      assertThat(guest.upkeep().results()).containsOnlyKeys("items");
      assertThat(readings.version()).isEqualTo(version);
    }
    lake.eventRepository(OthersReading.class);
    assertThat(lake.upkeep().results()).containsOnlyKeys("items", "readings");
  }

  @Test
  void oneCallTendsEveryTableAndGoesOnPastAFailure() throws IOException {
    fill(3, 1);
    try (Lakehouse sales = Lakehouse.open(root.resolve("sales"))) {
      new ItemRepository(sales).append(Item.of(1, 1));
    }
    Files.createDirectories(root.resolve("empty/_delta_log"));
    Files.createSymbolicLink(root.resolve("link"), root.resolve("readings"));
    Files.createDirectories(root.resolve("broken/_delta_log"));
    Files.writeString(commitFile("broken", 0), "not JSON");

    assertThat(lake.tables()).containsExactly("broken", "readings", "sales/items");
    assertThatThrownBy(() -> lake.upkeep(progress -> {}, () -> true))
        .isInstanceOf(CancelledException.class);
    UpkeepReport report = lake.upkeep();

    assertThat(report.failures()).containsOnlyKeys("broken");
    assertThat(report.results()).containsOnlyKeys("readings", "sales/items");
    assertThat(report.results().get("readings").optimize().metrics())
        .containsEntry("numRemovedFiles", 3L);
  }
}

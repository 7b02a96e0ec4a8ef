package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import dev.deltaic.internal.table.action.FileAction;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizeTest extends MaintenanceFixture {
  @Test
  void mergesSmallFilesAndChangesNoRow() {
    fill(6, 10);

    Commit commit = readings.withMessage("nightly").maintenance().optimize().execute();

    assertThat(commit.operation()).isEqualTo("OPTIMIZE");
    assertThat(commit.message()).contains("nightly");
    assertThat(commit.parameters()).containsEntry("auto", "false").containsEntry("predicate", "[]");
    assertThat(commit.metrics())
        .containsEntry("numRemovedFiles", 6L)
        .containsEntry("numAddedFiles", 1L)
        .containsEntry("maxFileSize", readings.maintenance().detail().sizeInBytes());
    assertThat(log("readings").actions(commit.version()))
        .filteredOn(FileAction.class::isInstance)
        .hasSize(7)
        .noneMatch(action -> ((FileAction) action).dataChange());
    assertThat(readings.findAll()).isEqualTo(range(0, 60));
    assertThat(readings.maintenance().optimize().execute().changed()).isFalse();
  }

  @Test
  void purgesDeletionVectorsAndNamesThemInItsRemoves() {
    fill(1, 10);
    readings.deleteById(1L);
    readings.deleteById(2L);

    Commit commit = readings.maintenance().optimize().execute();

    assertThat(commit.metrics()).containsEntry("numDeletionVectorsRemoved", 1L);
    assertThat(liveFiles("readings"))
        .singleElement()
        .matches(file -> file.deletionVector() == null);
    assertThat(readings.findAll()).hasSize(8);
  }

  @Test
  void fillsFilesToTheTargetInKeyOrder() {
    for (long file : new long[] {5, 0, 3, 7, 1, 6, 2, 4}) {
      readings.appendAll(range(file * 1000, (file + 1) * 1000));
    }
    long target = readings.maintenance().detail().sizeInBytes() / 2 + 2000;

    readings.maintenance().optimize().targetFileSize(target).execute();

    assertThat(liveFiles("readings")).hasSize(2).allMatch(file -> file.size() <= target);
    assertThat(readings.findAll()).isEqualTo(range(0, 8000));
  }

  @Test
  void aFilterPicksPartitions() {
    for (long id = 0; id < 6; id++) {
      items.insert(new Item(id, "s" + id % 3, 1, null));
    }

    Commit typed = items.maintenance().optimize().where(Item_.shelf.eq("s0")).execute();
    assertThat(liveFiles("items")).hasSize(5);
    lake.table("items").maintenance().optimize().where("upper(shelf) = 'S1'").execute();

    assertThat(typed.parameters().get("predicate")).contains("shelf = 's0'");
    assertThat(liveFiles("items"))
        .extracting(file -> file.partitionValues().get("shelf"))
        .containsExactlyInAnyOrder("s0", "s1", "s2", "s2");
  }

  @Test
  void refusesWhatMakesNoSense() {
    items.insert(Item.of(1, 1));
    Optimize<Item> optimize = items.maintenance().optimize();

    assertThatThrownBy(optimize.where(Item_.stock.eq(1))::execute)
        .hasMessageContainingAll("'items'", "stock is not a partition column", "Filter by: shelf");
    assertThatThrownBy(optimize.zOrderBy(Item_.shelf)::execute)
        .hasMessageContaining("is a partition column");
    assertThatThrownBy(optimize.zOrderBy("stok")::execute)
        .hasMessageContaining("Did you mean stock?");
    assertThatThrownBy(optimize.sortBy("stock + 1")::execute).hasMessageContaining("not a column");
    assertThatThrownBy(optimize.zOrderBy("id", "ID")::execute).hasMessageContaining("named twice");
    assertThatThrownBy(optimize.zOrderBy("id", "id", "id", "id", "id")::execute)
        .hasMessageContaining("1 to 4");
    assertThatThrownBy(optimize.zOrderBy(new String[0])::execute).hasMessageContaining("1 to 4");
    assertThatThrownBy(() -> optimize.targetFileSize(0))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(readings.maintenance().optimize()::execute)
        .isInstanceOf(TableNotFoundException.class);
    assertThat(items.version()).isOne();
  }

  @DeltaTable(name = "readings")
  record Narrow(@Id long id, long sensor) {}

  @Test
  void keepsColumnsThatTheEntityDoesNotMap() {
    fill(3, 5);

    lake.repository(Narrow.class, Long.class).maintenance().optimize().sortBy("sensor").execute();

    assertHolds(readings, range(0, 15));
  }

  @Test
  void mayRearrangeAnAppendOnlyTable() {
    fill(2, 5);
    setProperty("readings", "delta.appendOnly", "true");

    assertThat(readings.maintenance().optimize().execute().changed()).isTrue();
  }

  @Test
  void aFilterOnEitherColumnOfAZOrderSkipsThreeQuartersOfTheFiles() {
    List<Reading> rows = range(0, 64_000);
    readings.appendAll(rows);
    long target = readings.maintenance().detail().sizeInBytes() / 64;
    Optimize<Reading> zOrder =
        readings.maintenance().optimize().targetFileSize(target).zOrderBy("sensor", "level");

    Commit commit = zOrder.execute();

    assertThat(commit.parameters()).containsEntry("zOrderBy", "[\"sensor\",\"level\"]");
    assertThat(liveFiles("readings")).hasSize(64).allMatch(file -> file.size() < 1.5 * target);
    for (int i = 0; i < 100; i++) {
      assertThat(filesRead("level", i)).isBetween(1L, 16L);
      assertThat(filesRead("sensor", rows.get(i).sensor())).isBetween(1L, 16L);
    }
    assertHolds(readings, rows);
    assertThat(zOrder.execute().changed()).as("a second run").isFalse();
  }

  private long filesRead(String column, Object value) {
    return readings
        .where(new ScalarAttribute<Reading, Object>(column).eq(value))
        .explain()
        .files()
        .read();
  }

  @Test
  void routineWorkLeavesAnOrderAlone() {
    fill(1, 6000);
    long target = readings.maintenance().detail().sizeInBytes() / 60;
    readings.maintenance().optimize().targetFileSize(target).zOrderBy("sensor", "level").execute();

    try (Lakehouse other = Lakehouse.open(root)) {
      readings(other).append(Reading.of(-1));
      readings(other).maintenance().upkeep();
    }

    assertThat(liveFiles("readings")).hasSize(61);
  }

  @DeltaTable(name = "mixed")
  record Mixed(long number, String text, Double real, Boolean flag, BigDecimal amount) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void sortsAsSparkOrdersValues(int seed) {
    Random random = new Random(seed);
    List<String> texts = Arrays.asList(null, "", "a", "ab", "\uFF5E", "\uD83D\uDE00");
    List<Double> reals = Arrays.asList(null, Double.NEGATIVE_INFINITY, -1.5, 0.0, 2.0, Double.NaN);
    List<Boolean> flags = Arrays.asList(null, false, true);
    List<Mixed> rows = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      boolean isCommon = seed > 4 && random.nextInt(100) > 0;
      rows.add(
          isCommon
              ? new Mixed(7, "a", 2.0, true, BigDecimal.ONE.setScale(18))
              : new Mixed(
                  random.nextLong(),
                  texts.get(random.nextInt(6)),
                  reals.get(random.nextInt(6)),
                  flags.get(random.nextInt(3)),
                  BigDecimal.valueOf(random.nextInt(9) - 4).setScale(18)));
    }
    Map<String, Comparator<Mixed>> orders =
        Map.of(
            "number", Comparator.comparing(Mixed::number),
            "text", Comparator.comparing(row -> texts.indexOf(row.text())),
            "real", Comparator.comparing(row -> reals.indexOf(row.real())),
            "flag", Comparator.comparing(row -> flags.indexOf(row.flag())),
            "amount", Comparator.comparing(Mixed::amount));
    List<String> columns = new ArrayList<>(new TreeSet<>(orders.keySet()));
    Collections.shuffle(columns, random);
    EventRepository<Mixed> mixed = lake.eventRepository(Mixed.class);
    mixed.appendAll(rows);
    Optimize<Mixed> optimize =
        mixed
            .maintenance()
            .optimize()
            .targetFileSize(
                Math.max(1500, mixed.maintenance().detail().sizeInBytes() / (1 + seed * seed)));

    optimize.zOrderBy(columns.subList(0, 1 + seed % 4).toArray(String[]::new)).execute();
    optimize.sortBy(columns.toArray(String[]::new)).execute();

    rows.sort(columns.stream().map(orders::get).reduce(Comparator::thenComparing).orElseThrow());
    assertThat(mixed.findAll()).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsThatChangeMeanwhileAreMarkedInTheNewFiles(boolean zOrders) {
    fill(3, 8000);
    readings.deleteById(3L);
    readings.append(Reading.of(-1));
    Map<Long, Reading> model = new HashMap<>();
    Runnable rival =
        () -> {
          readings.upsert(Reading.of(7).withNote("changed"));
          readings.deleteById(9000L);
          readings.deleteById(-1L);
          readings.append(Reading.of(-2));
          readings.findAll().forEach(row -> model.put(row.id(), row));
        };
    Optimize<Reading> optimize = readings.maintenance().onProgress(once(rival)).optimize();

    Commit commit = (zOrders ? optimize.zOrderBy("sensor", "level") : optimize).execute();

    assertThat(commit.metrics())
        .containsEntry("numRemovedFiles", 3L)
        .containsEntry("numAddedFiles", 1L);
    assertThat(readings.maintenance().health().deletedRows()).isEqualTo(3);
    assertHolds(readings, model.values());
  }

  @Test
  void ofEqualRowsOnlyAsManyGoAsWereDeleted() {
    fill(2, 12_000);
    long before = readings.version();
    readings.append(Reading.of(5));

    readings.maintenance().onProgress(once(() -> readings.restore(before))).optimize().execute();

    assertThat(readings.maintenance().health().deletedRows()).isOne();
    assertHolds(readings, range(0, 24_000));
  }

  @Test
  void rowsThatARestoreBringsBackMeanwhileStay() {
    fill(2, 8000);
    long before = readings.version();
    readings.deleteById(5L);

    readings.maintenance().onProgress(once(() -> readings.restore(before))).optimize().execute();

    assertThat(liveFiles("readings")).hasSize(1);
    assertHolds(readings, range(0, 16_000));
    assertThat(filesEndingIn(".parquet")).as("no file of the first try").hasSize(3);
  }

  @Test
  void twoAtOnceDoNotDoubleRows() {
    fill(4, 10);
    Runnable rival = () -> readings.maintenance().optimize().execute();

    Commit commit = readings.maintenance().onProgress(once(rival)).optimize().execute();

    assertThat(commit.changed()).isFalse();
    assertHolds(readings, range(0, 40));
  }

  @Test
  void getsThroughBesideBusyWriters() {
    fill(4, 6000);
    AtomicBoolean done = new AtomicBoolean();
    Map<Long, Reading> model = new HashMap<>();
    range(0, 24_000).forEach(row -> model.put(row.id(), row));
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              Random random = new Random(1);
              for (int i = 0; i < 20 || !done.get(); i++) {
                Reading row = Reading.of(random.nextInt(24_000)).withNote("v" + i);
                readings.upsert(row);
                model.put(row.id(), row);
              }
            },
            task -> new Thread(task).start());

    try {
      assertThat(readings.maintenance().optimize().sortBy("level").execute().changed()).isTrue();
    } finally {
      done.set(true);
      writer.join();
    }

    assertHolds(readings, model.values());
  }

  @Test
  void reportsProgressUpToItsTotal() {
    fill(3, 10);
    List<Progress> reports = new ArrayList<>();

    readings.maintenance().onProgress(reports::add).optimize().execute();

    assertThat(reports).extracting(Progress::done).isSorted().startsWith(0L);
    assertThat(reports)
        .last()
        .matches(last -> last.done() == last.total() && last.done() > 0)
        .extracting(Progress::table, Progress::step)
        .containsExactly("readings", "optimize");
  }

  @Test
  void cancellingAtAnyPointLeavesNothingBehind() {
    for (int round = 0; round < 2; round++) {
      items.appendAll(numbered(300).map(item -> new Item(item.id(), "s" + item.id() % 3, 1, null)));
    }
    List<Path> before = everything();
    int cancelled = 0;

    for (int steps = 0; items.version() == 2; steps++) {
      AtomicInteger left = new AtomicInteger(steps);
      try {
        items
            .maintenance()
            .cancelWhen(() -> left.getAndDecrement() <= 0)
            .optimize()
            .sortBy(Item_.id)
            .execute();
      } catch (CancelledException e) {
        assertThat(everything()).isEqualTo(before);
        cancelled++;
      }
    }

    assertThat(cancelled).isGreaterThan(5);
    assertThat(items.count()).isEqualTo(600);
  }

  /** Orders a partition that would fill its heap several times over. */
  static final class SmallHeap {
    private static final long ROWS = 400_000;

    public static void main(String[] arguments) {
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        Repository<Reading, Long> readings = readings(lake);
        readings.appendAll(LongStream.range(0, ROWS).mapToObj(SmallHeap::wide));
        Optimize<Reading> optimize = readings.maintenance().optimize();
        long target = readings.maintenance().detail().sizeInBytes() / 4;
        optimize.targetFileSize(target).zOrderBy("sensor", "level").execute();
        optimize.sortBy("id").execute();
        readings.deleteById(ROWS - 1);
        optimize.execute();
        long[] next = {0};
        readings.stream().forEach(row -> next[0] += row.equals(wide(next[0])) ? 1 : 0);
        System.out.println(next[0] + " of " + readings.count() + " in order");
      }
    }

    private static Reading wide(long id) {
      return Reading.of(id).withNote("x".repeat(300) + id);
    }
  }

  @Test
  void ordersAPartitionThatIsLargerThanTheHeap() throws Exception {
    assertThat(Jvm.ordinary(SmallHeap.class, "64m", root).result())
        .isEqualTo("399999 of 399999 in order");
    assertThat(filesEndingIn(".parquet")).as("no temporary file is left").hasSize(1 + 4 + 1 + 1);
  }
}

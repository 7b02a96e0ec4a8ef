package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Jvm;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Four processes write one table at once. A failure that any caller sees fails the test. */
@Timeout(value = 60, unit = TimeUnit.MINUTES)
class ProcessesTest {
  private static final int EACH = Effort.of(15, 250);
  private static final List<Jvm> WRITERS = new ArrayList<>();

  @TempDir Path root;
  private Lakehouse lake;
  private Repository<Entry, Long> entries;

  @BeforeAll
  static void startWriters() {
    IntStream.range(0, 4).forEach(i -> WRITERS.add(new Jvm(Writer.class, "128m")));
  }

  @AfterAll
  static void stopWriters() {
    WRITERS.forEach(Jvm::close);
  }

  @BeforeEach
  void openLake() {
    lake = Lakehouse.open(root);
    entries = new EntryRepository(lake);
  }

  @AfterEach
  void verifyAndClose() {
    try (Lakehouse closing = lake) {
      assertThat(closing.table("entries").verify().problems()).isEmpty();
    }
  }

  /** Each writer's result, once all have done a task with the key that their number gives. */
  private List<Long> race(String task, IntUnaryOperator key) throws IOException {
    for (int i = 0; i < WRITERS.size(); i++) {
      WRITERS.get(i).send(task, root, key.applyAsInt(i), EACH);
    }
    List<Long> results = new ArrayList<>();
    for (Jvm writer : WRITERS) {
      results.add(writer.number());
    }
    return results;
  }

  @Test
  void noIncrementOfOneRowIsLost() throws IOException {
    entries.insert(Entry.of(0));

    race("increment", writer -> 0);

    assertThat(entries.findAll()).containsExactly(Entry.of(0).plus(4 * EACH));
    Effort.report("one row", entries.findAll());
  }

  @Test
  void noIncrementOfDifferentKeysInOneFileIsLost() throws IOException {
    List<Entry> neighbours = Stream.of(0L, 2L, 4L, 6L).map(Entry::of).toList();
    entries.insertAll(neighbours);
    assertThat(lake.table("entries").verify().files()).isOne();

    race("increment", writer -> 2 * writer);

    assertThat(entries.findAll())
        .containsExactlyInAnyOrderElementsOf(neighbours.stream().map(e -> e.plus(EACH)).toList());
    Effort.report("keys in one file", entries.findAll());
  }

  /** They race to create the table too. A row's amount tells which writer it came from. */
  @Test
  void ofRacingInsertsOneWinsAndTheOthersHearOfADuplicateKey() throws IOException {
    List<Long> wins = race("insert", writer -> writer);

    assertThat(entries.findAll().stream().map(Entry::id))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, EACH).boxed().toList());
    for (int writer = 0; writer < wins.size(); writer++) {
      assertThat(entries.where(Entry_.amount.eq(writer)).count()).isEqualTo(wins.get(writer));
    }
    Effort.report("racing inserts won", wins);
  }

  @Test
  void noIncrementIsLostBesideOptimizeAndVacuum() throws Exception {
    writeWeeksAgo();
    FutureTask<List<Long>> race = new FutureTask<>(() -> race("increment", writer -> 0));
    new Thread(race).start();
    int optimized = 0;
    int vacuumed = 0;
    do {
      optimized += entries.maintenance().optimize().execute().changed() ? 1 : 0;
      vacuumed += entries.maintenance().vacuum().execute().files().size();
      Thread.sleep(100);
    } while (!race.isDone());
    race.get();

    assertThat(entries.findById(0L)).contains(Entry.of(0).plus(4 * EACH));
    assertThat(entries.count()).isEqualTo(20);
    assertThat(List.of(optimized, vacuumed)).allMatch(count -> count > 0);
    Effort.report("beside upkeep", optimized + " optimizes, " + vacuumed + " files vacuumed");
  }

  /** Leaves old files, both live and dead, for a vacuum to tell apart. */
  private void writeWeeksAgo() throws IOException {
    Clock past = Clock.offset(Clock.systemUTC(), Duration.ofDays(-20));
    try (Lakehouse earlier = Lakehouse.builder().clock(past).open(root)) {
      Repository<Entry, Long> old = new EntryRepository(earlier);
      old.insertAll(Entry.range(0, 10));
      old.overwrite(Entry.range(0, 10));
      old.insertAll(Entry.range(10, 20));
    }
    for (String file : new Disk(root).files().keySet()) {
      Files.setLastModifiedTime(root.resolve(file), FileTime.from(past.instant()));
    }
  }

  @Test
  void aLongScanKeepsItsSnapshot() throws IOException {
    LongStream.range(0, 20).forEach(i -> entries.appendAll(Entry.range(2 * i, 2 * i + 2)));
    List<Entry> seen = new ArrayList<>();

    try (Lakehouse unhurried = new Disk(root).open();
        Stream<Entry> scan = new EntryRepository(unhurried).stream()) {
      Iterator<Entry> rows = scan.iterator();
      seen.add(rows.next());
      WRITERS.get(0).send("increment", root, 39, 12);
      WRITERS.get(0).number();
      entries.deleteWhere(Entry_.id.lt(30L));
      entries.maintenance().optimize().execute();
      entries.maintenance().vacuum().execute();
      rows.forEachRemaining(seen::add);
    }

    assertThat(seen).containsExactlyInAnyOrderElementsOf(Entry.range(0, 40));
  }
}

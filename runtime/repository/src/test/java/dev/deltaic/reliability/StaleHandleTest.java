package dev.deltaic.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.DamagedTableException;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.SchemaMismatchException;
import dev.deltaic.TableConstraintException;
import dev.deltaic.TableNotFoundException;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import dev.deltaic.annotation.PartitionKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handle that has cached a version never writes where the log has since lost its commits. */
class StaleHandleTest {
  private static final List<Consumer<Repository<Entry, Long>>> WRITES =
      List.of(
          entries -> entries.append(Entry.of(500)),
          entries -> entries.upsert(Entry.of(1).plus(1)),
          entries -> entries.deleteById(1L),
          entries -> entries.transaction(tx -> tx.insert(Entry.of(500))),
          entries -> entries.schema().setProperty("owner", "ann"));

  @DeltaTable(name = "entries")
  record Worded(@Id long id, @PartitionKey String book, String amount) {}

  @TempDir Path root;

  @Nested
  class OnLocalDisk extends Cases {
    @Override
    Store newStore() {
      return new Disk(root);
    }

    @Test
    void aGapThatOpensDuringATransactionIsNotFilled() {
      growTo(2);
      Repository<Entry, Long> warm = open();
      assertThatThrownBy(
              () ->
                  warm.transaction(
                      tx -> {
                        tx.insert(Entry.of(500));
                        growTo(4);
                        delete(3, ".json");
                      }))
          .isInstanceOf(DamagedTableException.class);
      assertThat(store().files()).doesNotContainKey(log(3, ".json"));
    }
  }

  @Nested
  class OnAnObjectStore extends Cases {
    @Override
    Store newStore() {
      return new Memory();
    }

    @Test
    void lookingForAGapKeepsToTheBudgetAtEveryVersion() {
      Faults counter = new Faults();
      try (Lakehouse lake = store().open(counter)) {
        Repository<Entry, Long> entries = new EntryRepository(lake);
        entries.insertAll(Entry.range(0, 2000));
        entries.schema().setProperty("delta.enableChangeDataFeed", "false");
        entries.schema().setProperty("delta.autoOptimize.autoCompact", "false");
        entries.schema().setProperty("delta.checkpointInterval", "100");
        counter.arm(null, 0, 0);
        for (long id = 0, version = 0; version < 102; id++) {
          int before = counter.requests().size();
          version = entries.upsert(Entry.of(id).plus(1)).version();
          List<Faults.Request> all = counter.requests();
          boolean isCheckpointed = version == 100;
          if (!isCheckpointed) {
            assertThat(all.subList(before, all.size())).hasSizeLessThanOrEqualTo(8);
          }
          assertThat(entries.findById(id)).isPresent();
          assertThat(counter.requests()).hasSizeLessThanOrEqualTo(all.size() + 3);
        }
      }
    }
  }

  @Nested
  class OnAStoreThatListsOnlyWholeFolders extends Cases {
    @Override
    Store newStore() {
      return new Memory(false);
    }

    @Test
    void aWarmWriteDoesNotListTheLog() {
      growTo(2);
      Faults counter = new Faults();
      try (Lakehouse lake = store().open(counter)) {
        Repository<Entry, Long> entries = new EntryRepository(lake);
        entries.schema().setProperty("delta.enableChangeDataFeed", "false");
        entries.upsert(Entry.of(1).plus(1));
        counter.arm(null, 0, 0);
        entries.upsert(Entry.of(1).plus(2));
        assertThat(counter.requests())
            .hasSizeBetween(1, 11)
            .noneMatch(request -> request.text().startsWith("LIST"));
      }
    }
  }

  abstract static class Cases {
    private final List<Lakehouse> opened = new ArrayList<>();
    private Store store;

    abstract Store newStore();

    Store store() {
      store = store == null ? newStore() : store;
      return store;
    }

    @AfterEach
    void closeLakehouses() {
      opened.forEach(Lakehouse::close);
    }

    /** A handle that has seen the latest version. */
    Repository<Entry, Long> open() {
      return warmed(store().open());
    }

    private Repository<Entry, Long> warmed(Lakehouse lake) {
      opened.add(lake);
      Repository<Entry, Long> entries = new EntryRepository(lake);
      entries.count();
      return entries;
    }

    /** Each version from 1 on adds the entry of its number. */
    void growTo(long version) {
      Repository<Entry, Long> writer = open();
      for (long next = Math.max(writer.version(), 0) + 1; next <= version; next++) {
        writer.append(Entry.of(next));
      }
    }

    static String log(long version, String suffix) {
      return String.format(Locale.ROOT, "entries/_delta_log/%020d%s", version, suffix);
    }

    void delete(long version, String... suffixes) {
      for (String suffix : suffixes) {
        store().delete(log(version, suffix));
      }
    }

    private void assertNoWriteFills(long seen, long gap, long last, Runnable damage) {
      growTo(seen);
      List<Repository<Entry, Long>> handles = WRITES.stream().map(write -> open()).toList();
      growTo(last);
      damage.run();
      Set<String> files = store().files().keySet();

      for (int i = 0; i < WRITES.size(); i++) {
        int write = i;
        assertThatThrownBy(() -> WRITES.get(write).accept(handles.get(write)))
            .isInstanceOf(DamagedTableException.class)
            .hasMessageContaining(log(gap, ".json"));
      }
      assertThat(store().files().keySet()).isEqualTo(files);
    }

    @Test
    void aLostLastCommitIsNotWrittenAgain() {
      assertNoWriteFills(2, 3, 3, () -> delete(3, ".json"));
    }

    @Test
    void aGapIsNotFilledThoughItsWriterKeptNoChecksums() {
      assertNoWriteFills(
          2,
          3,
          4,
          () -> {
            delete(3, ".json", ".crc");
            delete(4, ".crc");
          });
    }

    @Test
    void aGapFurtherOnIsNotFilledAfterCatchingUp() {
      assertNoWriteFills(2, 5, 6, () -> delete(5, ".json", ".crc"));
    }

    @Test
    void theHandlesOwnVersionIsNotWrittenAgain() {
      assertNoWriteFills(3, 3, 3, () -> delete(3, ".json"));
    }

    /** The versions are those at which the names of the log's files gain a digit. */
    @ParameterizedTest
    @ValueSource(longs = {9, 10, 99})
    void aGapThatACheckpointCoversIsPassedOver(long gap) {
      growTo(1);
      open().schema().setProperty("delta.autoOptimize.autoCompact", "false");
      growTo(gap - 1);
      Repository<Entry, Long> warm = open();
      growTo(gap + 2);
      delete(gap, ".json", ".crc");

      assertThat(warm.append(Entry.of(500)).version()).isGreaterThanOrEqualTo(gap + 3);
      assertThat(open().findAll()).contains(Entry.of(gap), Entry.of(gap + 2), Entry.of(500));
    }

    @Test
    void aHandleThatHasWrittenDeletesWhatAnotherHasAddedSince() {
      Repository<Entry, Long> warm = open();
      warm.append(Entry.of(1));
      assertThat(warm.deleteById(2L).changed()).isFalse();
      growTo(3);

      assertThat(warm.deleteById(2L).changed()).isTrue();
      assertThat(open().findAll()).containsExactlyInAnyOrder(Entry.of(1), Entry.of(3));
    }

    @Test
    void aHandleThatHasWrittenFillsNoGapWithADelete() {
      Repository<Entry, Long> warm = open();
      warm.append(Entry.of(1));
      growTo(3);
      delete(2, ".json", ".crc");

      assertThatThrownBy(() -> warm.deleteById(1L)).isInstanceOf(DamagedTableException.class);
      assertThat(store().files()).doesNotContainKey(log(2, ".json"));
    }

    @Test
    void aCutChecksumWithoutItsCommitStopsNoWrite() {
      growTo(2);
      Repository<Entry, Long> warm = open();
      store().put(log(3, ".crc"), new byte[] {'{'});

      assertThat(warm.append(Entry.of(500)).version()).isEqualTo(3);
    }

    /**
     * A handle that has written, and so starts its next small append before it looks at the log.
     */
    Repository<Entry, Long> afterAnAppend() {
      Repository<Entry, Long> entries = open();
      entries.append(Entry.of(Math.max(entries.version(), 0) + 1));
      return entries;
    }

    @Test
    void anAppendKeepsToTheRulesOfItsOwnTime() {
      Repository<Entry, Long> warm = afterAnAppend();

      open().schema().addConstraint("small", "amount < 5");
      assertThatThrownBy(() -> warm.append(Entry.of(2).plus(5)))
          .isInstanceOf(TableConstraintException.class);
      open().schema().dropConstraint("small");
      warm.append(Entry.of(2).plus(6));

      assertThat(open().findAll()).containsExactlyInAnyOrder(Entry.of(1), Entry.of(2).plus(6));
      assertThat(store().files().keySet()).filteredOn(path -> path.contains("book=")).hasSize(2);
    }

    @Test
    void anAppendFillsNoGap() {
      Repository<Entry, Long> warm = afterAnAppend();
      growTo(3);
      delete(2, ".json");
      Set<String> files = store().files().keySet();

      assertThatThrownBy(() -> warm.append(Entry.of(500))).hasMessageContaining(log(2, ".json"));
      assertThat(store().files().keySet()).isEqualTo(files);
    }

    @Test
    void anAppendFollowsCommitsThatWereCleanedUp() {
      Repository<Entry, Long> warm = afterAnAppend();
      growTo(12);
      for (long version = 0; version < 10; version++) {
        delete(version, ".json", ".crc");
      }

      assertThat(warm.append(Entry.of(500)).version()).isEqualTo(13);
      assertThat(open().findAll()).hasSize(13).contains(Entry.of(500));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 3})
    void anAppendAfterADropGoesToTheNewTable(long length) {
      Repository<Entry, Long> warm = afterAnAppend();
      open().schema().dropTable();
      growTo(length);

      assertThat(warm.append(Entry.of(500)).version()).isEqualTo(length + 1);
      assertThat(open().findAll()).hasSize((int) length + 1).contains(Entry.of(500));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAppendToATableOfOtherTypesIsRefusedForThem(boolean hasSeenTheNewTable) {
      Repository<Entry, Long> warm = afterAnAppend();
      open().schema().dropTable();
      try (Lakehouse other = store().open()) {
        other.repository(Worded.class, Long.class).append(new Worded(1, "a", "many"));
      }
      if (hasSeenTheNewTable) {
        assertThat(warm.history()).hasSize(2);
        assertThatThrownBy(warm::count).isInstanceOf(SchemaMismatchException.class);
      }

      assertThatThrownBy(() -> warm.append(Entry.of(2)))
          .isInstanceOf(SchemaMismatchException.class);
    }

    /** Spark's REPLACE TABLE gives the table a new id, and keeps its log. */
    private void replaceInTheSameLog() {
      String metadata =
          new String(store().files().get(log(0, ".json")), UTF_8)
              .lines()
              .filter(line -> line.startsWith("{\"metaData\""))
              .findFirst()
              .orElseThrow()
              .replaceFirst("\"id\":\"[^\"]+\"", "\"id\":\"" + new UUID(1, 1) + "\"");
      store().put(log(open().version() + 1, ".json"), (metadata + "\n").getBytes(UTF_8));
    }

    @Test
    void aVersionFromBeforeAReplaceCanBeRestored() {
      growTo(2);
      replaceInTheSameLog();

      assertThat(open().restore(1).version()).isEqualTo(4);
      assertThat(open().findAll()).containsExactly(Entry.of(1));
    }

    @Test
    void aVacuumedVersionFromBeforeAReplaceIsNotTakenForADrop() {
      growTo(1);
      List<String> data =
          store().files().keySet().stream().filter(path -> path.endsWith(".parquet")).toList();
      open().deleteById(1L);
      replaceInTheSameLog();
      data.forEach(store()::delete);

      List<Consumer<Repository<Entry, Long>>> calls =
          List.of(
              entries -> entries.asOfVersion(1).findAll(),
              entries -> entries.diff(0, 1).forEach(change -> {}),
              entries -> entries.restore(1));
      for (Consumer<Repository<Entry, Long>> call : calls) {
        assertThatThrownBy(() -> call.accept(open()))
            .isNotInstanceOf(TableNotFoundException.class)
            .hasMessageContaining("vacuum");
      }
    }

    private void growAndCleanUp() {
      growTo(12);
      open().schema().setProperty("delta.logRetentionDuration", "1 minute");
      open().maintenance().cleanUpLog();
      assertThat(store().files()).doesNotContainKeys(log(2, ".json"), log(9, ".json"));
    }

    @Test
    void aHandleWhoseVersionWasCleanedUpWritesAtTheEnd() {
      growTo(2);
      Repository<Entry, Long> warm = open();
      growAndCleanUp();

      assertThat(warm.upsert(Entry.of(7).plus(1)).version()).isEqualTo(14);
      assertThat(open().findAll()).hasSize(12).contains(Entry.of(7).plus(1));
    }

    /** A clean-up in this process spares what a running write needs, so files go by hand. */
    @Test
    void aTransactionWhoseCommitsWereCleanedUpMeanwhileRunsAgain() {
      growTo(2);
      runInterruptedBy(
          () -> {
            growTo(12);
            for (long version = 0; version < 10; version++) {
              delete(version, ".json", ".crc");
            }
          });

      assertThat(open().version()).isEqualTo(13);
      assertThat(open().findAll()).hasSize(13).contains(Entry.of(500).plus(12));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 5})
    void aHandleOnATableThatWasMadeAnewWritesToTheNewOne(long length) {
      growTo(3);
      Repository<Entry, Long> warm = open();
      open().schema().dropTable();
      growTo(length);

      assertThat(warm.upsert(Entry.of(1).plus(1)).version()).isEqualTo(length + 1);
      assertThat(open().findAll()).hasSize((int) length).contains(Entry.of(1).plus(1));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 5})
    void aTransactionWhoseTableWasMadeAnewMeanwhileRunsAgain(long length) {
      growTo(3);
      runInterruptedBy(
          () -> {
            open().schema().dropTable();
            growTo(length);
          });

      assertThat(open().findAll())
          .hasSize((int) length + 1)
          .contains(Entry.of(500).plus((int) length));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 5})
    void aCallThatReadsAfterItsTableWasDroppedSaysSo(long lengthOfTheNext) {
      Runnable drop =
          () -> {
            open().schema().dropTable();
            growTo(lengthOfTheNext);
          };
      List<Consumer<Repository<Entry, Long>>> calls =
          List.of(
              entries -> entries.transaction(tx -> findAfter(drop, tx::findAll)),
              entries -> findAfter(drop, entries.stream()::toList),
              entries -> findAfter(drop, entries.diff(1, 3)::toList));
      for (Consumer<Repository<Entry, Long>> call : calls) {
        growTo(5);
        assertThatThrownBy(() -> call.accept(open()))
            .isInstanceOf(TableNotFoundException.class)
            .hasMessageContaining("was dropped")
            .hasMessageNotContaining("vacuum");
      }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 3})
    void aRestoreDoesNotBringADroppedTableBack(long lengthOfTheNext) {
      growTo(2);
      Faults faults = new Faults();
      Repository<Entry, Long> warm = warmed(store().open(faults));
      faults.arm(null, 0, 0);
      assertThat(warm.asOfVersion(0).count()).isZero();
      int once = faults.requests().size();
      assertThat(warm.asOfVersion(0).count()).isZero();
      // The drop comes as soon as the version to restore has been found.
      int found = 2 * faults.requests().size() - once;
      faults.beforeNext(
          kind -> faults.requests().size() == found,
          () -> {
            open().schema().dropTable();
            growTo(lengthOfTheNext);
          });

      assertThatThrownBy(() -> warm.restore(0)).isInstanceOf(TableNotFoundException.class);
      assertThat(open().count()).isEqualTo(lengthOfTheNext);
    }

    private static void findAfter(Runnable rival, Supplier<List<?>> find) {
      rival.run();
      assertThat(find.get()).isNotEmpty();
    }

    /** Appends an entry that holds the number of the others. */
    private void runInterruptedBy(Runnable rival) {
      AtomicBoolean isFirst = new AtomicBoolean(true);
      open()
          .transaction(
              tx -> {
                tx.append(Entry.of(500).plus((int) tx.count()));
                if (isFirst.getAndSet(false)) {
                  rival.run();
                }
              });
    }
  }
}

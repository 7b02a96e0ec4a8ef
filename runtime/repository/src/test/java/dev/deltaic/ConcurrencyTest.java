package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends LakeFixture {
  private static final int ROUNDS = 40;

  /** Races to insert each key and to raise one counter, and prints how many inserts it won. */
  static final class Rival {
    public static void main(String[] arguments) {
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        System.out.println(race(new ItemRepository(lake)));
      }
    }

    static int race(ItemRepository items) {
      int won = 0;
      for (long id = 1; id <= ROUNDS; id++) {
        try {
          items.insert(Item.of(id, 0));
          won++;
        } catch (DuplicateKeyException lost) {
          assertThat(items.existsById(id)).isTrue();
        }
        items.transaction(tx -> tx.upsert(tx.findById(0L).orElse(Item.of(0, 0)).plus(1)));
      }
      return won;
    }
  }

  private void assertNothingLostOrDoubled(int rivals, int insertsWon) {
    assertThat(insertsWon).isEqualTo(ROUNDS);
    assertThat(items.findAll()).extracting(Item::id).hasSize(ROUNDS + 1).doesNotHaveDuplicates();
    assertThat(items.findById(0L)).contains(Item.of(0, rivals * ROUNDS));
  }

  @Test
  void processesNeverLoseAnUpdateOrStoreAKeyTwice() throws Exception {
    Jvm first = Jvm.ordinary(Rival.class, "256m", root);
    Jvm second = Jvm.ordinary(Rival.class, "256m", root);
    assertNothingLostOrDoubled(
        2, Integer.parseInt(first.result()) + Integer.parseInt(second.result()));
  }

  @Test
  void threadsOnOneOrSeveralHandlesDoNeither() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Lakehouse other = Lakehouse.open(root)) {
      List<Callable<Integer>> rivals = new ArrayList<>();
      for (ItemRepository handle : List.of(items, items, items, new ItemRepository(other))) {
        rivals.add(() -> Rival.race(handle));
      }
      int won = 0;
      for (Future<Integer> rival : threads.invokeAll(rivals)) {
        won += rival.get();
      }
      assertNothingLostOrDoubled(4, won);
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void anAppendThatLosesTheRaceToCreateTheTableStillLandsOnce() {
    try (Lakehouse other = Lakehouse.open(root)) {
      // Chunks are pulled ahead, so the rival commits while the last one is being written.
      Stream<Item> overtaken =
          numbered(1000)
              .map(
                  item -> {
                    if (item.id() == 999) {
                      new ItemRepository(other).append(Item.of(-1, 1));
                    }
                    return item;
                  });
      assertThat(items.appendAll(overtaken).version()).isEqualTo(2);
    }
    assertThat(items.findAll()).hasSize(1001).doesNotHaveDuplicates();
    assertThat(filesEndingIn(".parquet")).hasSize(2);
  }

  @Test
  void aWriterThatAlwaysLosesGivesUpAtTheDeadline() {
    items.insert(Item.of(0, 0));
    try (Lakehouse hasty = Lakehouse.builder().conflictDeadline(Duration.ofMillis(50)).open(root)) {
      assertThatThrownBy(
              () ->
                  new ItemRepository(hasty)
                      .updateWhere(
                          Item_.id.eq(0L),
                          item -> {
                            items.upsert(item.plus(1));
                            return item.plus(1_000_000);
                          }))
          .isInstanceOf(ConflictException.class);
    }
    assertThat(items.findById(0L).orElseThrow().stock()).isBetween(1, 999_999);
  }

  @Test
  void aStreamKeepsItsSnapshot() {
    items.appendAll(numbered(200_000));
    try (Stream<Item> before = items.stream()) {
      items.overwrite(List.of());
      assertThat(before.count()).isEqualTo(200_000);
    }
  }

  @Test
  void aTableThatWasReplacedIsNotMixedWithTheCachedOne() throws IOException {
    items.insert(Item.of(1, 1));
    Path table = root.resolve("items");
    Files.move(table, root.resolve("old"));
    try (Lakehouse other = Lakehouse.open(root)) {
      numbered(3).map(item -> item.plus(1)).forEach(new ItemRepository(other)::insert);
    }
    assertThat(items.findAll()).extracting(Item::stock).containsExactly(2, 2, 2);
  }
}

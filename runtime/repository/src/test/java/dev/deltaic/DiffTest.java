package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Storage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Diffs and revisions, on tables without the change data feed. */
class DiffTest extends ChangesFixture {
  @DeltaTable(name = "samples")
  record MixedRow(Double value, List<String> tags, Map<String, Integer> counts, BigDecimal price) {}

  @Test
  void onlyTheFilesThatChangedAreRead() {
    for (long first = 0; first < 80; first += 10) {
      items.appendAll(numbered(first + 10).skip(first));
    }
    long version = items.upsert(Item.of(42, 5)).version();
    items.upsert(Item.of(7, 5));

    assertThat(dataFilesOpened(cold -> assertThat(cold.diff(version - 1, version)).hasSize(1)))
        .hasSize(2);
    assertThat(dataFilesOpened(cold -> assertThat(cold.revisions(42L)).hasSize(2))).hasSize(2);
    assertThat(dataFilesOpened(cold -> assertThat(cold.diff(3, 3)).isEmpty())).isEmpty();
  }

  private Set<String> dataFilesOpened(Consumer<ItemRepository> read) {
    Set<String> opened = ConcurrentHashMap.newKeySet();
    Interceptor counter =
        (call, target, proceed) -> {
          if (target.name().startsWith("part-")) {
            opened.add(target.name());
          }
          return proceed.get();
        };
    try (Lakehouse cold =
        Lakehouse.builder().storage(Storage.standard().intercepted(counter)).open(root)) {
      read.accept(new ItemRepository(cold));
    }
    return opened;
  }

  @Test
  void compactionCopiesAndIdleWritesAreInvisible() {
    items.insertAll(numbered(5));
    rewrite("items", false);
    rewrite("items", true);
    items.upsert(Item.of(1, 1));
    items.upsert(Item.of(1, 2));
    rewrite("items", false);
    items.deleteById(1L);

    assertThat(items.diff(1, 4)).isEmpty();
    assertThat(texts(items.diff(1, 6))).containsExactly(updated(Item.of(1, 1), Item.of(1, 2)));
    assertThat(items.revisions(1L)).extracting(Change::version).containsExactly(1L, 5L, 7L);
    assertThat(items.revisions(1L, 5)).extracting(Change::version).containsExactly(5L, 7L);
    assertThat(items.revisions(99L)).isEmpty();
  }

  @Test
  void revisionsReachAsFarAsTheLogAndNeverSkipAVacuumedFile() {
    assertThat(items.revisions(1L)).isEmpty();
    for (int stock = 1; stock <= 4; stock++) {
      items.upsert(Item.of(1, stock));
    }
    forgetBefore("items", 2);
    assertThat(items.revisions(1L)).extracting(Change::version).containsExactly(3L, 4L);

    delete(root.resolve("items").resolve(engine("items").log().at(2).files().get(0).path()));
    assertThatThrownBy(() -> items.revisions(1L))
        .isInstanceOf(VersionNotFoundException.class)
        .hasMessageContainingAll("version 3", "vacuum");
    assertThatThrownBy(() -> items.diff(2, 4).toList())
        .isInstanceOf(VersionNotFoundException.class);
    assertThat(items.revisions(1L, 4)).hasSize(1);
  }

  @Test
  void withoutAKeyWholeRowsAreComparedAsAMultiset() {
    EventRepository<MixedRow> samples = lake.eventRepository(MixedRow.class);
    Random random = new Random(7);
    List<MixedRow> before = List.of();
    for (int round = 0; round < 8; round++) {
      List<MixedRow> after = Stream.generate(() -> sample(random)).limit(300).toList();
      long version = samples.overwrite(after).version();

      List<String> expected = new ArrayList<>();
      surplus(before, after).forEach(row -> expected.add(deleted(row)));
      surplus(after, before).forEach(row -> expected.add(inserted(row)));
      assertThat(texts(samples.diff(version - 1, version)))
          .containsExactlyInAnyOrderElementsOf(expected);
      before = after;
    }
  }

  @Test
  void theOrderOfAMapsEntriesIsNoDifference() {
    EventRepository<MixedRow> samples = lake.eventRepository(MixedRow.class);
    TreeMap<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
    samples.overwrite(List.of(new MixedRow(null, null, counts, null)));
    samples.overwrite(List.of(new MixedRow(null, null, counts.descendingMap(), null)));

    assertThat(samples.diff(1, 2)).isEmpty();
    assertThatThrownBy(() -> lake.table("samples").keyedBy("tags").diff(1, 2))
        .hasMessageContaining("cannot be part of a key");
  }

  private static MixedRow sample(Random random) {
    return new MixedRow(
        pick(random, null, 0.0, Double.NaN),
        pick(random, null, List.of(), List.of("ab", "c"), List.of("a", "bc"), List.of("żółć")),
        pick(random, null, Map.of(), Map.of("k", 1), Map.of("k", 2)),
        pick(random, null, BigDecimal.ONE.setScale(18)));
  }

  @SafeVarargs
  private static <V> V pick(Random random, V... values) {
    return values[random.nextInt(values.length)];
  }

  private static List<MixedRow> surplus(List<MixedRow> rows, List<MixedRow> others) {
    List<MixedRow> left = new ArrayList<>(rows);
    others.forEach(left::remove);
    return left;
  }

  /** Compares versions whose rows, and whose differences, would not fit in its heap. */
  static final class SmallHeap {
    static final int ROWS = 500_000;

    public static void main(String[] arguments) {
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        ItemRepository items = new ItemRepository(lake);
        Follower<Change<Item>> follower = items.followChanges(Position.atVersion(3));
        System.out.println(
            List.of(
                items.diff(1, 3).filter(Change.Updated.class::isInstance).count(),
                lake.table("items").diff(1, 3).count(),
                order(
                    Stream.generate(() -> follower.poll(5000).items())
                        .takeWhile(changes -> !changes.isEmpty())
                        .flatMap(List::stream))));
      }
    }

    static long order(Stream<Change<Item>> changes) {
      return changes.mapToLong(change -> change.row().id()).reduce(0, (sum, id) -> 31 * sum + id);
    }
  }

  @Test
  void largeDifferencesFitInASmallHeapAndComeInTheSameOrder() throws Exception {
    items.appendAll(
        numbered(SmallHeap.ROWS)
            .map(item -> new Item(item.id(), "a", 1, "x".repeat(60) + item.id())));
    setProperty("items", "delta.enableChangeDataFeed", "true");
    items.updateWhere(
        Item_.id.ge(0L),
        item ->
            item.id() % 2 == 0 ? item : new Item(item.id(), "s" + item.id() % 3, 2, item.label()));

    assertThat(Jvm.ordinary(SmallHeap.class, "96m", root).result())
        .isEqualTo(List.of(250_000, 500_000, SmallHeap.order(items.changes(3))).toString());
  }
}

package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundedMemoryTest extends LakeFixture {
  /** Works on rows that would fill its heap several times over. */
  static final class SmallHeap {
    private static final int ROWS = 1_500_000;

    public static void main(String[] arguments) {
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        ItemRepository items = new ItemRepository(lake);
        items.appendAll(rows().filter(item -> item.id() % 2 == 0));
        items.upsertAll(rows().map(item -> item.plus(1)));
        // Many chunks of keys from all over the table, a few of them new.
        items.upsertAll(
            LongStream.range(0, 50_000)
                .map(i -> i * 611_953 % ROWS + (i < 10 ? ROWS : 0))
                .mapToObj(id -> new Item(id, "s" + id % 7, 5, "y".repeat(2000) + id)));
        assertThatThrownBy(() -> items.upsertAll(Stream.concat(rows(), rows().limit(1))))
            .hasMessageContaining("id = 0 was given twice");
        System.out.println(items.stream().mapToLong(Item::stock).sum());
      }
    }

    private static Stream<Item> rows() {
      return numbered(ROWS)
          .map(item -> new Item(item.id(), "s" + item.id() % 7, 1, "x".repeat(60) + item.id()));
    }
  }

  /** Writes text that does not compress, to files that are open together and outgrow its heap. */
  static final class LargeFiles {
    public static void main(String[] arguments) {
      Random random = new Random(1);
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        ItemRepository items = new ItemRepository(lake);
        items.appendAll(
            LongStream.range(0, 30_000)
                .mapToObj(id -> new Item(id, "s" + id % 2, 1, noise(random))));
        System.out.println(items.count());
      }
    }

    private static String noise(Random random) {
      byte[] bytes = new byte[3000];
      random.nextBytes(bytes);
      return Base64.getEncoder().encodeToString(bytes);
    }
  }

  @DeltaTable(name = "letters")
  record LongLetter(@Id long id, String body) {}

  /** Appends a list that takes more than half of its heap. */
  static final class LongTexts {
    public static void main(String[] arguments) {
      List<LongLetter> all =
          LongStream.range(0, 3000)
              .mapToObj(id -> new LongLetter(id, "x".repeat(20_000) + id))
              .toList();
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        Repository<LongLetter, Long> letters = lake.repository(LongLetter.class, Long.class);
        letters.appendAll(all);
        System.out.println(letters.count());
      }
    }
  }

  @Test
  void aListOfLongTextsIsNotCopiedWhole() throws Exception {
    assertThat(Jvm.ordinary(LongTexts.class, "112m", root).result()).isEqualTo("3000");
  }

  @Test
  void anOpenFileKeepsNoneOfItsPagesInMemory() throws Exception {
    assertThat(Jvm.ordinary(LargeFiles.class, "96m", root).result()).isEqualTo("30000");
  }

  @Test
  void bulkWritesAndScansStream() throws Exception {
    assertThat(Jvm.ordinary(SmallHeap.class, "96m", root).result())
        .isEqualTo(String.valueOf(2 * 1_500_000 + 3 * 49_990 + 5 * 10));
    assertThat(filesEndingIn(".parquet"))
        .as("temporary files")
        .noneMatch(file -> file.getParent().equals(root.resolve("items")));
  }
}

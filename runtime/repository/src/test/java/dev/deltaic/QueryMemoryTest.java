package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.annotation.DeltaTable;
import java.util.PrimitiveIterator;
import org.junit.jupiter.api.Test;

class QueryMemoryTest extends LakeFixture {
  @DeltaTable(name = "labels")
  record Sticker(long id, String label) {}

  /** Queries rows that would not fit its heap. */
  static final class SmallHeap {
    private static final int ROWS = 400_000;

    public static void main(String[] arguments) {
      try (Lakehouse lake = Lakehouse.open(arguments[0])) {
        ItemRepository items = new ItemRepository(lake);
        EventRepository<Sticker> labels = lake.eventRepository(Sticker.class);
        items.appendAll(
            numbered(ROWS).map(i -> new Item(i.id(), "a", 1, "x".repeat(250) + i.id())));

        labels.appendAll(items.query().select(Sticker.class).stream());

        assertThat(labels.count()).isEqualTo(ROWS);
        assertThat(items.query().orderBy(Item_.label.desc()).first())
            .map(Item::id)
            .contains(99_999L);
        PrimitiveIterator.OfLong ids =
            items.query().orderBy(Item_.id.asc()).stream().mapToLong(Item::id).iterator();
        long inOrder = 0;
        while (ids.hasNext() && ids.nextLong() == inOrder) {
          inOrder++;
        }
        System.out.println(inOrder);
      }
    }
  }

  @Test
  void sortsAndCopiesToAnotherTableStream() throws Exception {
    assertThat(Jvm.ordinary(SmallHeap.class, "128m", root).result()).isEqualTo("400000");
  }
}

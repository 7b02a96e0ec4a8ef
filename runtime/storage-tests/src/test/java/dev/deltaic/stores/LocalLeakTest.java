package dev.deltaic.stores;

import static dev.deltaic.stores.Leftovers.assertAllEnd;
import static dev.deltaic.stores.Leftovers.handles;
import static dev.deltaic.stores.Leftovers.threads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.IntegerAttribute;
import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is left in the process and on local disk by work that was abandoned or has failed. */
class LocalLeakTest extends LakeFixture {
  private static final IntegerAttribute<Item, Long> ID = new IntegerAttribute<>("id");

  private final String ourFiles;

  LocalLeakTest(@TempDir Path folder) {
    super(Storage.standard(), folder.toUri());
    ourFiles = Pattern.quote(folder.toString()) + ".*|" + Leftovers.TEMPORARY;
  }

  @BeforeAll
  static void needHandles() {
    Leftovers.assumeHandlesAreListed();
  }

  private static Item shelved(long id) {
    return Item.of(id).on("s" + id % 2);
  }

  private static Stream<Item> shelved(long from, long to) {
    return LongStream.range(from, to).mapToObj(LocalLeakTest::shelved);
  }

  @Test
  void closingAfterAbandonedStreamsAndFailedWritesLeavesNothing() throws Exception {
    Set<Thread> others = threads("deltaic");
    Set<Thread> started;
    List<String> before;
    try (Lakehouse lake = Lakehouse.open(root)) {
      Repository<Item, Long> items = lake.repository(Item.class, Long.class);
      items.schema().setProperty("delta.enableChangeDataFeed", "true");
      LongStream.range(0, 12).forEach(i -> items.appendAll(shelved(50 * i, 50 * i + 50)));
      long last = items.deleteWhere(ID.lt(5L)).version();
      before = files("");

      Stream<Item> failing =
          LongStream.range(1000, 400_000)
              .mapToObj(id -> id < 399_999 ? shelved(id) : Optional.<Item>empty().orElseThrow());
      assertThatThrownBy(() -> items.appendAll(failing)).isInstanceOf(NoSuchElementException.class);
      List<Stream<?>> abandoned =
          List.of(
              items.stream(),
              items.where(ID.ge(0L)).orderBy(ID.desc()).stream(),
              items.changes(2),
              items.diff(2, last),
              lake.table("items").rows());
      abandoned.forEach(stream -> assertThat(stream.iterator().next()).isNotNull());
      started = threads("deltaic");
      started.removeAll(others);
    }

    assertAllEnd(started);
    assertThat(handles(ourFiles)).isEmpty();
    assertThat(files("")).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void anAbandonedStreamHoldsNoFileOpenWhileTheLakehouseLives() throws IOException {
    Repository<Item, Long> items = open(Lakehouse.builder().executor(task -> {}), root);
    items.appendAll(shelved(0, 100_000));
    Iterator<Item> rows = items.stream().iterator();
    rows.next();

    assertThat(handles(ourFiles)).isEmpty();
    assertThat(rows).hasNext();
  }
}

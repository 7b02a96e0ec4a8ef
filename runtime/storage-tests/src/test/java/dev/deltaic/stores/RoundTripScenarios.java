package dev.deltaic.stores;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Interceptor.Call;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine makes few round trips, and makes them at the same time. */
abstract class RoundTripScenarios extends LakeFixture {
  private static final int AT_ONCE = 6;
  private static final int MEGABYTE = 1 << 20;

  RoundTripScenarios(Server server) {
    super(server.storage(), server.newRoot());
  }

  /** Once armed, holds calls of a kind until several are under way. */
  private static final class Meeting implements Interceptor {
    private final BiPredicate<Call, String> takesPart;
    private final CountDownLatch arrivals;
    volatile boolean armed;
    volatile boolean waitedInVain;

    Meeting(Call kind) {
      this(AT_ONCE, (call, name) -> call == kind);
    }

    Meeting(int count, BiPredicate<Call, String> takesPart) {
      this.arrivals = new CountDownLatch(count);
      this.takesPart = takesPart;
    }

    @Override
    public Object intercept(Call call, Location target, Supplier<Object> proceed) {
      if (armed && takesPart.test(call, target.name()) && !waitedInVain) {
        arrivals.countDown();
        try {
          if (!arrivals.await(20, SECONDS)) {
            waitedInVain = true;
          }
        } catch (InterruptedException e) {
          throw new IllegalStateException(e);
        }
      }
      return proceed.get();
    }

    void happensDuring(Runnable work) {
      armed = true;
      work.run();
      assertThat(arrivals.getCount()).isZero();
      assertThat(waitedInVain).isFalse();
    }
  }

  private void assertConcurrent(Call kind, Consumer<Repository<Item, Long>> work) {
    Meeting meeting = new Meeting(kind);
    Repository<Item, Long> items = open(storage.intercepted(meeting));
    meeting.happensDuring(() -> work.accept(items));
  }

  @Test
  void filesAreUploadedAndScannedTogether() {
    List<Item> rows = LongStream.range(0, 20).mapToObj(i -> Item.of(i).on("s" + i)).toList();
    assertConcurrent(Call.FINISH, items -> items.appendAll(rows));
    assertConcurrent(Call.READ_RANGE, items -> assertThat(items.findAll()).hasSize(20));
  }

  @Test
  void commitsAreReadTogetherToOpenToCatchUpAndForHistory() {
    Repository<Item, Long> writer = open();
    writer.append(Item.of(0));
    Meeting catchingUp = new Meeting(Call.READ);
    Repository<Item, Long> follower = open(storage.intercepted(catchingUp));
    assertThat(follower.count()).isEqualTo(1);
    Item.range(1, 8).forEach(writer::append);

    catchingUp.happensDuring(() -> assertThat(follower.count()).isEqualTo(8));
    assertConcurrent(Call.READ, items -> assertThat(items.count()).isEqualTo(8));
    assertConcurrent(Call.READ, items -> assertThat(items.history()).hasSize(9));
  }

  @Test
  void aCheckpointItsCommitsAndTheirChecksumsAreReadTogether() {
    Item.range(0, 12).forEach(open()::append);
    Meeting opening = new Meeting(5, (call, name) -> call == Call.READ);
    Repository<Item, Long> items = open(storage.intercepted(opening));
    opening.happensDuring(() -> assertThat(items.count()).isEqualTo(12));
  }

  @Test
  void aReadChecksItsVersionInOneRoundAndACommitEndsInOne() {
    Meeting checking = new Meeting(2, (call, name) -> call == Call.STAT);
    Meeting ending =
        new Meeting(
            2,
            (call, name) ->
                name.endsWith("02.crc") || (call == Call.STAT && name.endsWith("02.json")));
    Repository<Item, Long> items = open(storage.intercepted(checking).intercepted(ending));
    items.append(Item.of(0));
    assertThat(items.count()).isOne();

    checking.happensDuring(items::count);
    ending.happensDuring(() -> items.append(Item.of(1)));
  }

  @Test
  void aFileIsUploadedBesideVersionZeroTheLookAtTheLogAndADeletionVector() {
    Meeting creating =
        new Meeting(2, (call, name) -> call == Call.FINISH || name.endsWith("00.json"));
    Meeting looking = new Meeting(2, (call, name) -> call == Call.FINISH || call == Call.LIST);
    Meeting marking = new Meeting(2, (call, name) -> call == Call.FINISH);
    Repository<Item, Long> items =
        open(storage.intercepted(creating).intercepted(looking).intercepted(marking));

    creating.happensDuring(() -> items.appendAll(Item.range(0, 10)));
    looking.happensDuring(() -> items.append(Item.of(10)));
    marking.happensDuring(() -> items.upsert(Item.of(0).plusOne()));
  }

  @Test
  void anAppendReadsTheCommitsOfOthersOnlyOnce() {
    List<String> read = new CopyOnWriteArrayList<>();
    Repository<Item, Long> items =
        open(
            storage.intercepted(
                (call, target, proceed) -> {
                  if (call == Call.READ && target.name().endsWith(".json")) {
                    read.add(target.name());
                  }
                  return proceed.get();
                }));
    items.append(Item.of(0));
    Item.range(1, 5).forEach(open()::append);

    assertThat(items.append(Item.of(5)).version()).isEqualTo(6);
    assertThat(read).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 100 * MEGABYTE})
  void aScanTakesLargeRequestsWithOrWithoutACache(long cacheBytes) {
    List<Item> rows = Item.range(0, 600_000);
    open().appendAll(rows);
    long size = table().resolve(files(".parquet").get(0)).stat().orElseThrow().size();
    AtomicInteger requests = new AtomicInteger();
    Interceptor counter =
        (call, target, proceed) -> {
          requests.addAndGet(call == Call.READ_RANGE ? 1 : 0);
          return proceed.get();
        };
    var builder = Lakehouse.builder().storage(storage.intercepted(counter)).cacheBytes(cacheBytes);

    assertThat(open(builder, root).findAll().equals(rows)).isTrue();
    assertThat(size).isGreaterThan(4 * MEGABYTE);
    assertThat(requests.get()).isLessThanOrEqualTo((int) (2 * size / MEGABYTE));
  }

  @Test
  void theFirstRowsCostNoReadAheadAndDeletedOnesAreMadeUpFor() {
    open().appendAll(Item.range(0, 600_000));
    AtomicInteger requests = new AtomicInteger();
    Repository<Item, Long> items =
        open(
            storage.intercepted(
                (call, target, proceed) -> {
                  requests.addAndGet(call == Call.READ_RANGE ? 1 : 0);
                  return proceed.get();
                }));

    assertThat(items.query().limit(3).list()).isEqualTo(Item.range(0, 3));
    assertThat(requests.get()).as("the footer, and one row group").isEqualTo(2);
    items.deleteAllById(List.of(0L, 1L, 2L, 3L, 4L));
    assertThat(items.query().limit(3).list()).isEqualTo(Item.range(5, 8));
  }

  @Test
  void aFailedFetchFailsItsOwnReadOnly() {
    open().appendAll(Item.range(0, 200_000));
    AtomicInteger requests = new AtomicInteger();
    Repository<Item, Long> items =
        open(
            storage.intercepted(
                (call, target, proceed) -> {
                  if (call == Call.READ_RANGE && requests.incrementAndGet() == 2) {
                    throw new StorageException("The network failed.");
                  }
                  return proceed.get();
                }));
    assertThatThrownBy(items::findAll).hasMessageContaining("The network failed.");
    assertThat(items.findAll()).hasSize(200_000);
  }
}

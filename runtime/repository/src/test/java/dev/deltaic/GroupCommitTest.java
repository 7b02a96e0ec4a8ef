package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Storage;
import jakarta.validation.ConstraintViolationException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds one write at the clock, so that the calls of a test are all in line behind it. */
@Timeout(120)
class GroupCommitTest extends LakeFixture {
  private final Semaphore gate = new Semaphore(0);
  private final List<Thread> callers = new ArrayList<>();
  private final Set<Thread> passed = ConcurrentHashMap.newKeySet();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile Thread held;

  @BeforeEach
  void holdOneWrite() {
    lake.close();
    InstantSource time = this::timeAtTheGate;
    Interceptor counter =
        (call, target, proceed) -> {
          requests.incrementAndGet();
          return proceed.get();
        };
    lake =
        Lakehouse.builder()
            .clock(time.withZone(ZoneOffset.UTC))
            .storage(Storage.standard().intercepted(counter))
            .open(root);
    items = new ItemRepository(lake);
    items.insertAll(numbered(10));
    held = new Thread(() -> items.withMessage("held").upsert(Item.of(9, 9)));
    held.start();
    while (!gate.hasQueuedThreads()) {
      LockSupport.parkNanos(100_000);
    }
  }

  private Future<Commit> queue(Callable<Commit> write) {
    FutureTask<Commit> call = new FutureTask<>(write);
    Thread caller = new Thread(call);
    callers.add(caller);
    caller.start();
    while (!call.isDone() && !isInLine(caller)) {
      LockSupport.parkNanos(100_000);
    }
    return call;
  }

  private static boolean isInLine(Thread caller) {
    return String.valueOf(LockSupport.getBlocker(caller)).contains("GroupCommit");
  }

  private void release() throws InterruptedException {
    gate.release();
    held.join();
    for (Thread caller : callers) {
      caller.join();
    }
  }

  @Test
  void waitingCallsShareOneCommit() throws Exception {
    List<Future<Commit>> calls =
        LongStream.range(5, 25).mapToObj(id -> queue(() -> items.upsert(Item.of(id, 7)))).toList();
    release();
    for (Future<Commit> call : calls) {
      assertThat(call.get().version()).isEqualTo(3);
    }
    assertThat(items.history(1).get(0).metrics())
        .containsEntry("numTargetRowsUpdated", 5L)
        .containsEntry("numTargetRowsInserted", 15L);
    assertThat(items.where(Item_.stock.eq(7)).count()).isEqualTo(20);
  }

  @Test
  void aBadEntityOrADuplicateKeyFailsItsCallerAlone() throws Exception {
    Future<Commit> before = queue(() -> items.insert(Item.of(20, 1)));
    Future<Commit> invalid = queue(() -> items.insert(Item.of(21, -1)));
    Future<Commit> stored = queue(() -> items.insertAll(List.of(Item.of(22, 1), Item.of(3, 5))));
    Future<Commit> twice = queue(() -> items.insertAll(List.of(Item.of(23, 1), Item.of(23, 2))));
    Future<Commit> unstorable = queue(() -> items.insert(new Item(24, "", 1, null)));
    Future<Commit> racing = queue(() -> items.insert(Item.of(20, 2)));
    Future<Commit> after = queue(() -> items.insert(Item.of(25, 1)));
    release();
    assertThat(List.of(before.get().changed(), after.get().changed())).containsOnly(true);
    assertThatThrownBy(invalid::get).hasCauseInstanceOf(ConstraintViolationException.class);
    assertThatThrownBy(unstorable::get).hasCauseInstanceOf(InvalidValueException.class);
    for (Future<Commit> call : List.of(stored, twice, racing)) {
      assertThatThrownBy(call::get).hasCauseInstanceOf(DuplicateKeyException.class);
    }
    assertThat(items.where(Item_.id.ge(10L)).list())
        .containsExactlyInAnyOrder(Item.of(20, 1), Item.of(25, 1));
  }

  @Test
  void callsOnOneKeyCommitInTheirOrder() throws Exception {
    Future<Commit> first = queue(() -> items.upsert(Item.of(1, 2)));
    Future<Commit> second = queue(() -> items.upsert(Item.of(1, 3)));
    release();
    assertThat(items.asOfVersion(first.get().version()).findById(1L)).contains(Item.of(1, 2));
    assertThat(items.asOfVersion(second.get().version()).findById(1L)).contains(Item.of(1, 3));
    assertThat(items.findById(1L)).contains(Item.of(1, 3));
  }

  @Test
  void onlyCallsWithTheSameUserAndMessageShare() throws Exception {
    Future<Commit> job = queue(() -> items.withUser("job").upsert(Item.of(1, 2)));
    Future<Commit> api = queue(() -> items.withUser("api").upsert(Item.of(2, 2)));
    Future<Commit> jobAgain = queue(() -> items.withUser("job").upsert(Item.of(3, 2)));
    Future<Commit> noted =
        queue(() -> items.withUser("job").withMessage("fix").upsert(Item.of(4, 2)));
    release();
    assertThat(jobAgain.get()).isEqualTo(job.get());
    assertThat(items.history(3)).containsExactly(noted.get(), api.get(), job.get());
    assertThat(items.history(3))
        .extracting(commit -> commit.user().orElseThrow() + commit.message().orElse(""))
        .containsExactly("jobfix", "api", "job");
  }

  @Test
  void aDeleteStillTellsWhetherItsOwnKeyWasThere() throws Exception {
    Future<Commit> one = queue(() -> items.deleteById(1L));
    Future<Commit> absent = queue(() -> items.deleteById(77L));
    Future<Commit> two = queue(() -> items.deleteById(2L));
    Future<Commit> again = queue(() -> items.deleteById(1L));
    release();
    assertThat(List.of(one.get(), absent.get(), two.get(), again.get()))
        .extracting(Commit::changed)
        .containsExactly(true, false, true, false);
    assertThat(items.version()).isEqualTo(3);
    assertThat(items.count()).isEqualTo(8);
  }

  @Test
  void waitingCallsLeaveLookingAtTheLogToTheirLeader() throws Exception {
    int before = requests.get();
    Future<Commit> upsert = queue(() -> items.upsert(Item.of(1, 2)));
    Future<Commit> early = queue(() -> items.deleteById(2L));
    assertThat(requests).hasValue(before);
    try (Lakehouse other = Lakehouse.open(root)) {
      new ItemRepository(other).insert(Item.of(77, 1));
    }
    Future<Commit> late = queue(() -> items.deleteById(77L));
    release();

    assertThat(List.of(upsert.get(), early.get(), late.get())).allMatch(Commit::changed);
    assertThat(late.get()).isEqualTo(early.get());
    assertThat(items.findAllById(List.of(1L, 2L, 77L))).containsExactly(Item.of(1, 2));
  }

  @Test
  void anInterruptedCallerLeavesTheLineAndCommitsNothing() throws Exception {
    Future<Commit> interrupted = queue(() -> items.upsert(Item.of(1, 2)));
    Future<Commit> other = queue(() -> items.upsert(Item.of(2, 2)));
    callers.get(0).interrupt();
    assertThatThrownBy(interrupted::get).hasMessageContaining("Nothing was committed");
    release();
    assertThat(other.get().changed()).isTrue();
    assertThat(items.where(Item_.stock.eq(2)).list()).containsExactly(Item.of(2, 2));
  }

  @Test
  void anInterruptedLeaderFailsAlone() throws Exception {
    Future<Commit> leader = queue(() -> items.upsert(Item.of(1, 2)));
    Future<Commit> follower = queue(() -> items.upsert(Item.of(2, 2)));
    Thread first = held;
    held = callers.get(0);
    gate.release();
    first.join();
    while (!gate.hasQueuedThreads() && !leader.isDone()) {
      LockSupport.parkNanos(100_000);
    }
    held.interrupt();
    release();
    assertThatThrownBy(leader::get).hasCauseInstanceOf(DeltaicException.class);
    assertThat(follower.get().changed()).isTrue();
    assertThat(items.where(Item_.stock.eq(2)).list()).containsExactly(Item.of(2, 2));
  }

  /** Stops the held thread once, in the middle of its commit. */
  private Instant timeAtTheGate() {
    if (Thread.currentThread() == held && passed.add(Thread.currentThread())) {
      gate.acquireUninterruptibly();
    }
    return Instant.now();
  }
}

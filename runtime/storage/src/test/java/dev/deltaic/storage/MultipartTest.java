package dev.deltaic.storage;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.storage.Bucket.Upload;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class MultipartTest {
  private static final int HEAP = 1000;

  private final Semaphore budget = new Semaphore(HEAP);
  private final List<String> calls = new CopyOnWriteArrayList<>();

  private Multipart upload(Executor senders, IntConsumer beforeSending) {
    return new Multipart(
        () ->
            new Upload() {
              @Override
              public void add(int number, byte[] part, int length) {
                beforeSending.accept(number);
                calls.add(number + " has " + part[0]);
              }

              @Override
              public void complete() {
                calls.add("complete");
              }

              @Override
              public void abort() {
                calls.add("abort");
              }
            },
        senders);
  }

  private PartBuffer part(int value) {
    PartBuffer buffer = new PartBuffer(budget);
    buffer.append(new byte[] {(byte) value}, 0, 1);
    return buffer;
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(20, SECONDS)).isTrue();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void partsAreUnderWayTogetherAndAllArriveBeforeTheEnd() {
    CountDownLatch together = new CountDownLatch(3);
    Multipart upload =
        upload(
            task -> new Thread(task).start(),
            number -> {
              together.countDown();
              await(together);
            });
    List.of(10, 20, 30).forEach(value -> upload.add(part(value)));
    upload.complete();
    assertThat(calls)
        .containsExactlyInAnyOrder("1 has 10", "2 has 20", "3 has 30", "complete")
        .endsWith("complete");
    assertThat(budget.availablePermits()).isEqualTo(HEAP);
  }

  @Test
  void theWriterSendsWhatTheExecutorRefusesAndHoldsFewParts() {
    Multipart upload =
        upload(
            task -> {
              throw new RejectedExecutionException();
            },
            number -> {});
    for (int value = 1; value <= 20; value++) {
      upload.add(part(value));
      assertThat(budget.availablePermits()).isGreaterThanOrEqualTo(HEAP - 4);
    }
    upload.complete();
    assertThat(calls).hasSize(21).endsWith("20 has 20", "complete");
  }

  @Test
  void aPartThatFailedFailsEveryTryToComplete() {
    Multipart upload =
        upload(
            task -> {},
            number -> {
              if (number == 2) {
                throw new StorageException("The network failed.");
              }
            });
    List.of(10, 20, 30).forEach(value -> upload.add(part(value)));
    assertThatThrownBy(upload::complete).hasMessage("The network failed.");
    assertThatThrownBy(upload::complete).hasMessage("The network failed.");
    upload.abort();
    assertThat(calls).containsExactly("1 has 10", "abort");
    assertThat(budget.availablePermits()).isEqualTo(HEAP);
  }

  @Test
  void anAbortWaitsForAPartThatIsUnderWay() {
    CountDownLatch started = new CountDownLatch(1);
    Multipart upload =
        upload(
            task -> new Thread(task).start(),
            number -> {
              started.countDown();
              LockSupport.parkNanos(100_000_000);
            });
    upload.add(part(10));
    await(started);
    upload.abort();
    assertThat(calls).containsExactly("1 has 10", "abort");
  }
}

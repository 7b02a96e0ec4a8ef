package dev.deltaic.storage.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that runs once, on the thread that claims it first. */
public final class Job<T> implements Runnable {
  private final AtomicReference<@Nullable Supplier<? extends T>> work;
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private @Nullable T result;
  private @Nullable Throwable failure;

  public Job(Supplier<? extends T> work) {
    this.work = new AtomicReference<>(work);
  }

  /** A job that has no result. */
  public static Job<Boolean> of(Runnable work) {
    return new Job<>(
        () -> {
          work.run();
          return true;
        });
  }

  /** Whether an executor has accepted the job. If it has not, {@link #take} does the work. */
  public boolean offerTo(Executor executor) {
    try {
      executor.execute(this);
      return true;
    } catch (RuntimeException | OutOfMemoryError refusedOrNoThread) {
      return false; // Nothing may be thrown, as the work may follow a commit.
    }
  }

  @Override
  public void run() {
    Supplier<? extends T> claimed = work.getAndSet(null);
    if (claimed != null) {
      try {
        result = claimed.get();
      } catch (Throwable e) {
        failure = e;
      }
      done.complete(true);
    }
  }

  public boolean isDone() {
    return done.isDone();
  }

  /**
   * Does the work or waits for it, and hands over its result once. A failure is thrown each time.
   */
  public T take() {
    run();
    join();
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
    }
    T value = requireNonNull(result);
    result = null; // The executor's queue may hold on to this job.
    return value;
  }

  /** Keeps the work from starting, and says whether that came in time. */
  public boolean cancel() {
    return work.getAndSet(null) != null && done.complete(false);
  }

  /** Waits for work that has started or was cancelled, however it ends. */
  public void join() {
    done.join();
  }
}

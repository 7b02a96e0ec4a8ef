package dev.deltaic.internal.table.base;

import dev.deltaic.storage.Location;
import dev.deltaic.storage.internal.Job;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Spreads work over an executor. The calling thread does whatever the executor has not started, so
 * work completes on a busy, bounded or stopped executor too, and tasks may nest.
 */
public record Workers(Executor executor, int parallelism) {
  /** Does everything on the calling thread. */
  public static final Workers CALLER = new Workers(task -> {}, 1);

  /** Each request under way has its bytes in the heap. */
  private static final int WAITING_PARALLELISM =
      (int) Math.max(2, Math.min(8, Runtime.getRuntime().maxMemory() / (256 << 20)));

  /** The workers for tasks that call a store. If it is remote they mostly wait, and are many. */
  public Workers at(Location store) {
    return store.isRemote() ? waiting() : this;
  }

  /** The workers for tasks that mostly wait, for a remote store or for a disk to be forced. */
  public Workers waiting() {
    Executor waiting = executor instanceof WorkerPool pool ? pool.forWaiting() : executor;
    return new Workers(waiting, Math.max(parallelism, WAITING_PARALLELISM));
  }

  /**
   * Applies {@code work} to a few items ahead of the reader, and gives the results in order. Only
   * the reader's thread touches {@code items}, which is closed with the result.
   */
  public <A, B> Cursor<B> map(Cursor<A> items, Function<? super A, ? extends B> work) {
    return map(items, 4 * parallelism, work);
  }

  /** As {@link #map(Cursor, Function)}, with at most {@code ahead} items under way or waiting. */
  public <A, B> Cursor<B> map(Cursor<A> items, int ahead, Function<? super A, ? extends B> work) {
    return new ParallelCursor<>(executor, parallelism == 1 ? 1 : ahead, items, work);
  }

  /**
   * Starts some work beside the caller's own. Asking for the result waits for it, or does the work
   * if it has not started or has failed.
   */
  public <T> Supplier<T> start(Supplier<T> work) {
    Lazy<T> result = new Lazy<>(work);
    new Job<>(result).offerTo(executor);
    return result;
  }

  public <A, B> List<B> map(List<A> items, Function<? super A, ? extends B> work) {
    return this.<A, B>map(Cursor.over(items), work).toList();
  }
}

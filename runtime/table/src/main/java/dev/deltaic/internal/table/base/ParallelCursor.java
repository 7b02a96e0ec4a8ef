package dev.deltaic.internal.table.base;

import static dev.deltaic.internal.table.base.TableException.Kind.INTERRUPTED;

import dev.deltaic.storage.internal.Job;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works on a window of items at once and yields the results in order. No task waits for the reader,
 * so an abandoned cursor holds no thread.
 */
final class ParallelCursor<A, B> implements Cursor<B> {
  private final Executor executor;
  private final int ahead;
  private final Cursor<A> items;
  private final Function<? super A, ? extends B> work;
  private final Deque<Job<B>> window = new ArrayDeque<>();

  ParallelCursor(
      Executor executor, int ahead, Cursor<A> items, Function<? super A, ? extends B> work) {
    this.executor = executor;
    this.ahead = ahead;
    this.items = items;
    this.work = work;
  }

  @Override
  public @Nullable B next() {
    if (Thread.currentThread().isInterrupted()) {
      throw INTERRUPTED.error("The thread was interrupted.");
    }
    fillWindow();
    Job<B> first = window.peek();
    if (first == null) {
      return null;
    }
    for (Job<B> task : window) {
      if (first.isDone()) {
        break;
      }
      task.run();
    }
    return window.remove().take();
  }

  private void fillWindow() {
    while (window.size() < ahead) {
      A item = items.next();
      if (item == null) {
        return;
      }
      Job<B> task = new Job<>(() -> work.apply(item));
      window.add(task);
      // The reader is about to run the first task itself, which spares small jobs a hand-over.
      if (window.size() > 1 && !task.offerTo(executor)) {
        return; // The reader runs it.
      }
    }
  }

  @Override
  public void close() {
    try (items) {
      window.removeIf(Job::cancel);
      window.forEach(Job::join);
      window.clear();
    }
  }
}

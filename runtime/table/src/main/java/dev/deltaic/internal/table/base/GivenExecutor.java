package dev.deltaic.internal.table.base;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * A user's executor, which may make whoever hands it a task wait for room. A task that waited so
 * would hold the very room that it needs, so tasks do the work that they start themselves.
 */
public final class GivenExecutor implements Executor {
  private static final ThreadLocal<Boolean> IN_TASK = new ThreadLocal<>();

  private final Executor executor;

  public GivenExecutor(Executor executor) {
    this.executor = executor;
  }

  @Override
  public void execute(Runnable task) {
    if (IN_TASK.get() != null) {
      throw new RejectedExecutionException();
    }
    executor.execute(
        () -> {
          IN_TASK.set(true);
          try {
            task.run();
          } finally {
            IN_TASK.remove();
          }
        });
  }
}

package dev.deltaic.internal.table.base;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Up to a thread per core, and more for waiting on storage. They are started on demand and ended
 * when idle, and never keep a JVM alive.
 */
public final class WorkerPool implements Executor, AutoCloseable {
  public static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final AtomicInteger STARTED = new AtomicInteger();

  private final ThreadPoolExecutor threads =
      pool(CORES, new LinkedBlockingQueue<>(), CORES, "deltaic-worker-");

  /** With a queue, every task would start a thread until all were there, however many are idle. */
  private final ThreadPoolExecutor waiting =
      pool(0, new SynchronousQueue<>(), Math.max(64, 4 * CORES), "deltaic-io-");

  private static ThreadPoolExecutor pool(
      int eager, BlockingQueue<Runnable> queue, int most, String name) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(eager, most, 30, SECONDS, queue, work -> start(work, name));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static Thread start(Runnable work, String name) {
    Thread thread = new Thread(work, name + STARTED.incrementAndGet());
    thread.setDaemon(true);
    return thread;
  }

  Executor forWaiting() {
    return waiting;
  }

  @Override
  public void execute(Runnable task) {
    threads.execute(task);
  }

  /** Waits for running tasks, which are short. Calls that are under way finish on their own. */
  @Override
  public void close() {
    threads.shutdown();
    waiting.shutdown();
    try {
      threads.awaitTermination(60, SECONDS);
      waiting.awaitTermination(60, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

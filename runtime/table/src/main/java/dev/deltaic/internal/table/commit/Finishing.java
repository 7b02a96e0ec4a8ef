package dev.deltaic.internal.table.commit;

import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.internal.Job;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/**
 * The files of one attempt that are being forced to disk or uploaded while the attempt goes on.
 * They must be {@link #await awaited} before they are read, and before a commit names them.
 */
final class Finishing implements AutoCloseable {
  /** Each holds a handle or a buffer. Further files are finished by whoever wrote them. */
  private static final int MAX_UNDER_WAY = 4;

  private final Executor executor;
  private final Deque<Job<Boolean>> underWay = new ArrayDeque<>();
  private volatile boolean isGivenUp;

  Finishing(Workers workers) {
    this.executor = workers.executor();
  }

  /** A new file, whose {@code finish} may return before it is durable. */
  FileOutput create(Location file) {
    // Many files keep a disk busy as it is.
    FileOutput output = file.isRemote() || hasRoom() ? file.create(executor) : file.create();
    return new FileOutput() {
      private boolean isHandedOver;

      @Override
      public void write(byte[] bytes, int offset, int length) {
        output.write(bytes, offset, length);
      }

      @Override
      public void finish() {
        isHandedOver = takeOver(output);
        if (!isHandedOver) {
          output.finish();
        }
      }

      @Override
      public void close() {
        if (!isHandedOver) {
          output.close();
        }
      }
    };
  }

  private synchronized boolean hasRoom() {
    while (!underWay.isEmpty() && underWay.element().isDone()) {
      awaitOldest();
    }
    return underWay.size() < MAX_UNDER_WAY;
  }

  private boolean takeOver(FileOutput output) {
    Job<Boolean> finish = Job.of(() -> finish(output));
    synchronized (this) {
      if (!hasRoom()) {
        return false;
      }
      underWay.add(finish);
    }
    // Without the lock, as the executor may wait for a task that needs it.
    finish.offerTo(executor);
    return true;
  }

  private void finish(FileOutput output) {
    try (output) {
      if (!isGivenUp) {
        output.finish();
      }
    }
  }

  /** Returns once every file so far is durable. */
  synchronized void await() {
    underWay.forEach(Job::run);
    while (!underWay.isEmpty()) {
      awaitOldest();
    }
  }

  /** A file that failed stays, so that no commit follows even if the error is caught. */
  private void awaitOldest() {
    underWay.element().take();
    underWay.remove();
  }

  /** Gives up the files that were not awaited, and leaves no call to the store under way. */
  @Override
  public synchronized void close() {
    isGivenUp = true;
    underWay.forEach(Job::run);
    underWay.forEach(Job::join);
    underWay.clear();
  }
}

package dev.deltaic.storage;

import dev.deltaic.storage.Bucket.Upload;
import dev.deltaic.storage.internal.Job;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An upload with a few parts under way at once. One thread adds to it. */
final class Multipart {
  private static final int MAX_UNDER_WAY = 4;

  private record Part(PartBuffer content, Job<Boolean> sending) {}

  private final Supplier<Upload> start;
  private final Executor senders;
  private final Deque<Part> underWay = new ArrayDeque<>();
  private @Nullable Upload started;
  private int count;

  /** Starting takes a request, which the first part's sender makes while the writer goes on. */
  Multipart(Supplier<Upload> start, Executor senders) {
    this.start = start;
    this.senders = senders;
  }

  private synchronized Upload upload() {
    started = started == null ? start.get() : started;
    return started;
  }

  /** Starts to send the next part, and closes its buffer in the end. */
  void add(PartBuffer content) {
    int number = ++count;
    Job<Boolean> sending = Job.of(() -> send(number, content));
    underWay.add(new Part(content, sending));
    sending.offerTo(senders);
    while (underWay.size() > MAX_UNDER_WAY || isOldestDone()) {
      awaitOldest();
    }
  }

  private void send(int number, PartBuffer content) {
    try (content) {
      Upload upload = upload();
      content.drain((bytes, length) -> upload.add(number, bytes, length));
    }
  }

  private boolean isOldestDone() {
    return !underWay.isEmpty() && underWay.element().sending.isDone();
  }

  /** A part that failed stays, so that no later call can complete the file without it. */
  private void awaitOldest() {
    underWay.element().sending.take();
    underWay.remove();
  }

  void complete() {
    while (!underWay.isEmpty()) {
      awaitOldest();
    }
    upload().complete();
  }

  /** Waits for the parts that have started, as one that arrived after the abort would be kept. */
  void abort() {
    underWay.forEach(part -> part.sending.cancel());
    underWay.forEach(part -> part.sending.join());
    underWay.forEach(part -> part.content.close());
    if (started != null) {
      started.abort();
    }
  }
}

package dev.deltaic.internal.table.parquet.write;

import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * The working memory of one encoding. It comes from a pool of about one per core, so that a
 * service's many threads do not each keep megabytes.
 */
final class Scratch implements AutoCloseable {
  private static final long MAX_KEPT_BYTES = 16 << 20;
  private static final BlockingQueue<Scratch> IDLE =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors() + 1);

  final Buffer page = new Buffer();
  final Buffer compressed = new Buffer();
  final Ints definitions = new Ints();
  final Ints repetitions = new Ints();
  final Ints slots = new Ints();
  final Ints spellings = new Ints();
  final Ints ids = new Ints();
  final Ints table = new Ints();
  final Longs numbers = new Longs();
  final Longs entries = new Longs();

  private Scratch() {}

  static Scratch borrow() {
    Scratch idle = IDLE.poll();
    return idle == null ? new Scratch() : idle;
  }

  @Override
  public void close() {
    long bytes = 8L * (numbers.array.length + entries.array.length);
    bytes += (long) page.array().length + compressed.array().length;
    for (Ints ints : new Ints[] {definitions, repetitions, slots, spellings, ids, table}) {
      bytes += 4L * ints.array.length;
    }
    if (bytes <= MAX_KEPT_BYTES) {
      var unused = IDLE.offer(this);
    }
  }

  /** An array that grows. */
  static final class Longs {
    private long[] array = {};

    /** An array of at least {@code length}, which starts with what the last one held. */
    long[] atLeast(int length) {
      if (array.length < length) {
        array = Arrays.copyOf(array, Math.max(length, 2 * array.length));
      }
      return array;
    }
  }

  /** An array that grows. */
  static final class Ints {
    private int[] array = {};

    /** An array of at least {@code length}, which starts with what the last one held. */
    int[] atLeast(int length) {
      if (array.length < length) {
        array = Arrays.copyOf(array, Math.max(length, 2 * array.length));
      }
      return array;
    }

    int[] zeros(int length) {
      Arrays.fill(atLeast(length), 0, length, 0);
      return array;
    }
  }
}

package dev.deltaic.internal.table.parquet.write;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** The bytes of a chunk, in blocks small enough for the collector to treat as ordinary. */
final class Pages {
  private static final int MIN_BLOCK = 256;
  private static final int MAX_BLOCK = 256 * 1024;

  private final List<byte[]> full = new ArrayList<>();
  private byte[] last = new byte[MIN_BLOCK];
  private int filled;
  private long size;

  long size() {
    return size;
  }

  void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      if (filled == last.length) {
        full.add(last);
        last = new byte[Math.min(2 * filled, MAX_BLOCK)];
        filled = 0;
      }
      int step = Math.min(length - done, last.length - filled);
      System.arraycopy(bytes, offset + done, last, filled, step);
      filled += step;
      done += step;
    }
    size += length;
  }

  /** Hands over each block with the length of its content. */
  void forEachBlock(ObjIntConsumer<byte[]> consumer) {
    full.forEach(block -> consumer.accept(block, block.length));
    consumer.accept(last, filled);
  }
}

package dev.deltaic.internal.table.parquet.read;

import static dev.deltaic.internal.table.parquet.read.RemoteBytes.BLOCK_BYTES;

import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import java.util.BitSet;
import java.util.List;

/** Asks a remote store for all the pages of a read at once, and not column after column. */
final class Prefetch {
  /** Pages beyond this are fetched when their turn comes, which bounds what one read holds. */
  private static final int MAX_BLOCKS = (24 << 20) / BLOCK_BYTES;

  private static final int MAX_STRIDE_BLOCKS = (2 << 20) / BLOCK_BYTES;

  private Prefetch() {}

  /**
   * A filter that leaves one range will most likely find rows in it, so all columns come together,
   * and not the filter's first.
   */
  static void lookup(
      ParquetFile file,
      Source source,
      List<Node> leaves,
      Expression filter,
      List<RowRange> ranges) {
    if (source.isRemote() && filter != Expressions.TRUE && ranges.size() == 1) {
      range(file, source, leaves, ranges.get(0));
    }
  }

  static void range(ParquetFile file, Source source, List<Node> leaves, RowRange range) {
    int group = file.footer.groupOf(range.start());
    int first = (int) (range.start() - file.footer.groupStarts[group]);
    rows(file, source, leaves, group, new int[] {first, first + range.count()});
  }

  /** Fetches what holds some rows of a row group, given as pairs of a first row and an end. */
  static void rows(ParquetFile file, Source source, List<Node> leaves, int group, int[] runs) {
    if (!source.isRemote()) {
      return;
    }
    // The next rows will be wanted next, so each column is read on to the end of a stride.
    long share = Math.max(1, MAX_BLOCKS / 2 / Math.max(1, leaves.size()));
    long stride = Math.min(MAX_STRIDE_BLOCKS, share) * BLOCK_BYTES;
    BitSet blocks = new BitSet();
    for (int i = 0; i < leaves.size() && blocks.cardinality() < MAX_BLOCKS; i++) {
      Chunk chunk = file.footer.chunk(group, leaves.get(i));
      if (chunk.end - chunk.start > stride && PageTable.isAtHand(chunk, file.parts)) {
        coverPages(blocks, chunk, PageTable.of(chunk, file.parts, source), runs, stride);
      } else {
        long end = Math.min(chunk.end, chunk.start + (long) MAX_BLOCKS * BLOCK_BYTES);
        RemoteBytes.cover(blocks, chunk.start, end);
      }
    }
    source.hold(blocks);
  }

  private static void coverPages(
      BitSet blocks, Chunk chunk, PageTable pages, int[] runs, long stride) {
    // The dictionary.
    RemoteBytes.cover(blocks, chunk.start, pages.offset(0));
    for (int run = 0; run < runs.length; run += 2) {
      int last = pages.pageOf(runs[run + 1] - 1);
      long from = (pages.offset(pages.pageOf(runs[run])) - chunk.start) / stride;
      long to = (pages.offset(last) + pages.size(last) - 1 - chunk.start) / stride + 1;
      RemoteBytes.cover(
          blocks, chunk.start + from * stride, Math.min(chunk.end, chunk.start + to * stride));
    }
  }
}

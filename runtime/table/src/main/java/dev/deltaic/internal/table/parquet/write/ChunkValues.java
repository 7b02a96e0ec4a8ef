package dev.deltaic.internal.table.parquet.write;

import dev.deltaic.internal.table.vector.Vector;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/** The values of one column of a row group, without its nulls. */
sealed interface ChunkValues permits NumberValues, ByteValues {
  static ChunkValues create(Leaf leaf, boolean isKey, Scratch scratch) {
    return switch (leaf.physicalType()) {
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new ByteValues(leaf, isKey, scratch);
      default -> new NumberValues(leaf, scratch);
    };
  }

  /** Adds the first {@code count} of the given rows, or of all rows if none are given. */
  void add(Vector vector, int @Nullable [] rows, int count);

  int count();

  /**
   * The values as ids of distinct entries, or null where PLAIN serves as well. The entries ascend,
   * so that ids tell a page's bounds. One page has them all, and needs only the two ends in place.
   */
  @Nullable Dictionary dictionary(boolean isOnePage);

  /** How many of the values in a range about fill {@code bytes}: at least one, if there is one. */
  int fitting(int from, int to, int bytes);

  /** Appends a range in the PLAIN encoding, and tells its bounds. */
  ColumnSummary writePlain(int from, int to, Buffer page);

  /** The bounds of a range of a dictionary's entries. */
  ColumnSummary boundsOfSorted(int first, int last);

  /** Inserts the values of a key, all of which have been written as PLAIN. */
  void insertInto(BloomFilter filter);
}

package dev.deltaic.internal.table.parquet.write;

/** The distinct values of a chunk, and for each value the id of its entry. */
final class Dictionary {
  /** A reader decodes the whole dictionary to get at one row, so it stays as small as a page. */
  static final int MAX_BYTES = 256 * 1024;

  static final int MAX_ENTRIES = 16 * 1024;

  /** Past this many collisions in a row the values defeat the hash, and PLAIN is quicker. */
  static final int MAX_PROBES = 64;

  /** Fewer values than this take less room than the header of a dictionary page saves. */
  static final int MIN_VALUES = 16;

  /** After this many values, nearly all of them distinct, the rest are not worth hashing. */
  private static final int SAMPLE = 4096;

  private final ChunkValues entries;
  private final int[] ids;

  Dictionary(ChunkValues entries, int[] ids) {
    this.entries = entries;
    this.ids = ids;
  }

  /** The most entries with which a dictionary of {@code count} values pays. */
  static int maxEntries(int count) {
    return Math.min(MAX_ENTRIES, count / 2);
  }

  /** The bits of a hash table that {@link #maxEntries} fill to a half at most. */
  static int tableBits(int count) {
    return Runs.width(maxEntries(count) - 1) + 1;
  }

  /** Whether to give up, now that the value at {@code index} has made so many entries. */
  static boolean isHopeless(int entries, int index, int count) {
    return entries > maxEntries(count) || (entries == SAMPLE && index < SAMPLE + SAMPLE / 16);
  }

  ChunkValues entries() {
    return entries;
  }

  /** Appends the ids of a range of values, and tells the values' bounds. */
  ColumnSummary writeIds(int from, int to, Buffer page) {
    // Some readers refuse a width of 0.
    int width = Math.max(1, Runs.width(entries.count() - 1));
    page.write(width);
    if (from == to) {
      return ColumnSummary.EMPTY;
    }
    Runs.write(ids, from, to, width, page);
    int min = ids[from];
    int max = min;
    // Most pages soon show the first and the last entry.
    for (int i = from, last = entries.count() - 1; i < to && max - min < last; i++) {
      int id = ids[i];
      if (id < min) {
        min = id;
      } else if (id > max) {
        max = id;
      }
    }
    return entries.boundsOfSorted(min, max);
  }
}

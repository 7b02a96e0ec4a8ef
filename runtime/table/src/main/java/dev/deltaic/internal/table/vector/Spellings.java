package dev.deltaic.internal.table.vector;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of a vector that are not null, as bytes. Values that repeat mostly share one spelling,
 * so whoever stores them has far fewer to hash and compare.
 */
public final class Spellings {
  private static final int MAX_SLOTS = 8192;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /** If so many values in a row are all new, the rest are not worth hashing. */
  private static final int TRIAL = 256;

  private final byte[][] spellings;
  private final int[] ids;
  private int distinct;
  private int count;
  private long length;

  /** Spells the first {@code size} values. */
  public <V> Spellings(@Nullable V[] values, int size, Function<V, byte[]> speller) {
    spellings = new byte[size][];
    ids = new int[size];
    for (int row = spellRepeatsOnce(values, size, speller); row < size; row++) {
      V value = values[row];
      if (value != null) {
        ids[count++] = add(speller.apply(value));
      }
    }
  }

  /** Tells the row at which it stopped. A value that loses its slot is merely spelled again. */
  private <V> int spellRepeatsOnce(@Nullable V[] values, int size, Function<V, byte[]> speller) {
    int bits =
        Integer.numberOfTrailingZeros(Math.min(MAX_SLOTS, 2 * Integer.highestOneBit(size | 1)));
    int[] idsAfter = new int[1 << bits];
    int[] rowOf = new int[size];
    int row = 0;
    for (; row < size && (count != TRIAL || distinct < TRIAL); row++) {
      V value = values[row];
      if (value != null) {
        int slot = (value.hashCode() * GOLDEN_RATIO) >>> (Integer.SIZE - bits);
        int id = idsAfter[slot] - 1;
        if (id < 0 || !value.equals(values[rowOf[id]])) {
          id = add(speller.apply(value));
          rowOf[id] = row;
          idsAfter[slot] = id + 1;
        }
        ids[count++] = id;
      }
    }
    return row;
  }

  private int add(byte[] spelling) {
    spellings[distinct] = spelling;
    length += spelling.length;
    return distinct++;
  }

  /** The number of values. */
  public int count() {
    return count;
  }

  /** For each value, the index of its spelling. */
  public int[] ids() {
    return ids;
  }

  public int spellingCount() {
    return distinct;
  }

  public byte[][] spellings() {
    return spellings;
  }

  /** About how much heap they take. */
  long bytes() {
    return 8L * ids.length + 20L * distinct + length;
  }
}

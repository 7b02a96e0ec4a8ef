package dev.deltaic.internal.table.parquet.write;

import static dev.deltaic.internal.table.parquet.write.Buffer.INT;
import static dev.deltaic.internal.table.parquet.write.Buffer.LONG;

import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.vector.BooleanVector;
import dev.deltaic.internal.table.vector.DoubleVector;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Booleans and numbers of up to 64 bits. Each is held as a {@code long} that orders as the value
 * does, so one set of loops serves them all. Floats are held as doubles.
 */
final class NumberValues implements ChunkValues {
  private static final long NAN = ordered(Double.NaN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Its dictionary may reach Parquet's customary megabyte, as it costs little to build. */
  private static final int MAX_DENSE_RANGE = 128 * 1024;

  private final Leaf leaf;
  private final Type physical;
  private final Scratch scratch;
  private long[] values;
  private int count;

  NumberValues(Leaf leaf, Scratch scratch) {
    this(leaf, scratch, new long[0], 0);
  }

  private NumberValues(Leaf leaf, Scratch scratch, long[] values, int count) {
    this.leaf = leaf;
    this.physical = leaf.physicalType();
    this.scratch = scratch;
    this.values = values;
    this.count = count;
  }

  /** Flips a negative double's magnitude, which is its own inverse. NaN comes last. */
  private static long flip(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  private static long ordered(double value) {
    return flip(Double.doubleToLongBits(value));
  }

  private static double toDouble(long ordered) {
    return Double.longBitsToDouble(flip(ordered));
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public void add(Vector vector, int @Nullable [] rows, int added) {
    int start = count;
    long[] into = scratch.numbers.atLeast(start + added);
    if (vector instanceof LongVector longs) {
      long[] source = longs.values();
      if (rows == null) {
        System.arraycopy(source, 0, into, start, added);
      } else {
        for (int i = 0; i < added; i++) {
          into[start + i] = source[rows[i]];
        }
      }
    } else if (vector instanceof IntVector ints) {
      int[] source = ints.values();
      for (int i = 0; i < added; i++) {
        into[start + i] = source[rows == null ? i : rows[i]];
      }
    } else if (vector instanceof DoubleVector doubles) {
      double[] source = doubles.values();
      for (int i = 0; i < added; i++) {
        double value = source[rows == null ? i : rows[i]];
        into[start + i] = ordered(physical == Type.FLOAT ? (float) value : value);
      }
    } else {
      boolean[] source = ((BooleanVector) vector).values();
      for (int i = 0; i < added; i++) {
        into[start + i] = source[rows == null ? i : rows[i]] ? 1 : 0;
      }
    }
    values = into;
    count += added;
  }

  @Override
  public @Nullable Dictionary dictionary(boolean isOnePage) {
    if (physical == Type.BOOLEAN || count < Dictionary.MIN_VALUES) {
      return null;
    }
    long min = values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      long value = values[i];
      if (value < min || value > max) {
        min = Math.min(min, value);
        max = Math.max(max, value);
        if (Long.compareUnsigned(max - min, Math.min(count, MAX_DENSE_RANGE)) >= 0) {
          return hashed();
        }
      }
    }
    return isFloating() ? hashed() : dense(min, (int) (max - min) + 1);
  }

  /** Values in a small range index a table directly, which also puts them in order. */
  private @Nullable Dictionary dense(long min, int range) {
    long[] values = this.values;
    int count = this.count;
    int[] table = scratch.table.zeros(range);
    for (int i = 0; i < count; i++) {
      table[(int) (values[i] - min)] = 1;
    }
    long[] entries = scratch.entries.atLeast(range + 1);
    int size = 0;
    for (int offset = 0; offset < range; offset++) {
      int isUsed = table[offset];
      table[offset] = size;
      entries[size] = min + offset;
      size += isUsed;
    }
    if (size > count / 2) {
      return null;
    }
    int[] ids = scratch.ids.atLeast(count);
    for (int i = 0; i < count; i++) {
      ids[i] = table[(int) (values[i] - min)];
    }
    return new Dictionary(new NumberValues(leaf, scratch, entries, size), ids);
  }

  private @Nullable Dictionary hashed() {
    int bits = Dictionary.tableBits(count);
    int mask = (1 << bits) - 1;
    int[] table = scratch.table.zeros(mask + 1);
    int[] ids = scratch.ids.atLeast(count);
    long[] entries = new long[Dictionary.MIN_VALUES];
    int size = 0;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      int slot = (int) ((value * GOLDEN_RATIO) >>> (Long.SIZE - bits));
      int id = table[slot] - 1;
      for (int probes = 0; id >= 0 && entries[id] != value; probes++) {
        if (probes == Dictionary.MAX_PROBES) {
          return null;
        }
        slot = (slot + 1) & mask;
        id = table[slot] - 1;
      }
      if (id < 0) {
        id = size++;
        if (Dictionary.isHopeless(size, i, count)) {
          return null;
        }
        entries = id < entries.length ? entries : Arrays.copyOf(entries, 4 * id);
        entries[id] = value;
        table[slot] = size;
      }
      ids[i] = id;
    }
    long[] sorted = Arrays.copyOf(entries, size);
    Arrays.sort(sorted);
    if (isFloating() && sorted[size - 1] == NAN) {
      return null; // The highest id of a page would no longer tell its highest number.
    }
    int[] ranks = new int[size];
    for (int id = 0; id < size; id++) {
      ranks[id] = Arrays.binarySearch(sorted, entries[id]);
    }
    for (int i = 0; i < count; i++) {
      ids[i] = ranks[ids[i]];
    }
    return new Dictionary(new NumberValues(leaf, scratch, sorted, size), ids);
  }

  @Override
  public int fitting(int from, int to, int bytes) {
    return Math.min(to - from, bytes / Long.BYTES);
  }

  @Override
  public ColumnSummary writePlain(int from, int to, Buffer page) {
    byte[] out = page.reserve((to - from) * Long.BYTES);
    int at = page.size();
    switch (physical) {
      case INT64 -> {
        for (int i = from; i < to; i++, at += Long.BYTES) {
          LONG.set(out, at, values[i]);
        }
      }
      case INT32 -> {
        for (int i = from; i < to; i++, at += Integer.BYTES) {
          INT.set(out, at, (int) values[i]);
        }
      }
      case DOUBLE -> {
        for (int i = from; i < to; i++, at += Long.BYTES) {
          LONG.set(out, at, flip(values[i]));
        }
      }
      case FLOAT -> {
        for (int i = from; i < to; i++, at += Integer.BYTES) {
          INT.set(out, at, Float.floatToIntBits((float) toDouble(values[i])));
        }
      }
      default -> {
        for (int i = from; i < to; i += Byte.SIZE) {
          long flags = 0;
          for (int bit = Math.min(Byte.SIZE, to - i) - 1; bit >= 0; bit--) {
            flags = (flags << 1) | values[i + bit];
          }
          out[at++] = (byte) flags;
        }
      }
    }
    page.setSize(at);
    return bounds(from, to);
  }

  private ColumnSummary bounds(int from, int to) {
    boolean floating = isFloating();
    boolean hasNaN = false;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long value = values[i];
      if (floating && value == NAN) {
        hasNaN = true;
      } else {
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
    }
    return min > max
        ? new ColumnSummary(null, null, 0, hasNaN)
        : new ColumnSummary(box(min), box(max), 0, hasNaN);
  }

  @Override
  public ColumnSummary boundsOfSorted(int first, int last) {
    return new ColumnSummary(box(values[first]), box(values[last]), 0, false);
  }

  private Object box(long value) {
    if (leaf.type() instanceof DecimalType decimal) {
      return BigDecimal.valueOf(value, decimal.scale());
    }
    return switch (physical) {
      case INT64 -> Long.valueOf(value);
      case INT32 -> Integer.valueOf((int) value);
      case BOOLEAN -> Boolean.valueOf(value != 0);
      default -> Double.valueOf(toDouble(value));
    };
  }

  private boolean isFloating() {
    return physical == Type.DOUBLE || physical == Type.FLOAT;
  }

  @Override
  public void insertInto(BloomFilter filter) {
    for (int i = 0; i < count; i++) {
      long value = values[i];
      filter.insertHash(physical == Type.INT64 ? filter.hash(value) : filter.hash((int) value));
    }
  }
}

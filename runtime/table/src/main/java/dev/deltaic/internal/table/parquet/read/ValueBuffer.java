package dev.deltaic.internal.table.parquet.read;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.vector.BooleanVector;
import dev.deltaic.internal.table.vector.DoubleVector;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Collects a leaf's decoded values, without its nulls, in an array of type {@code A}. A dictionary
 * is one of these too. Each subclass repeats the same few loops, so that none of them boxes.
 */
abstract class ValueBuffer<A> implements Parts.Part {
  final Node leaf;
  A values;
  int size;

  private int capacity;

  ValueBuffer(Node leaf, A values, int capacity) {
    this.leaf = leaf;
    this.values = values;
    this.capacity = capacity;
  }

  /** Steps over {@code count} plain values, and adds them. */
  final void addPlain(Bytes plain, int count) {
    Damage.check(
        (long) count * Math.max(leaf.width(), 1) <= plain.remaining(),
        "data ends before its last value");
    reserve(size + count);
    decode(plain, count);
    size += count;
  }

  /** Adds the entries that the first {@code count} ids name, from a buffer of the same class. */
  @SuppressWarnings("unchecked")
  final void addEntries(ValueBuffer<?> dictionary, int[] ids, int count) {
    reserve(size + count);
    try {
      gather((A) dictionary.values, ids, count);
    } catch (ArrayIndexOutOfBoundsException e) {
      // A dictionary's array is exactly full, so the JVM's own check is the only one needed.
      throw Damage.found("a value is not in its dictionary");
    }
    size += count;
  }

  /** Moves each value up to its slot, and leaves no object in the slots between. */
  final void spread(int[] slots, int slotCount) {
    reserve(slotCount);
    scatter(slots);
    size = slotCount;
  }

  private void reserve(int needed) {
    if (needed > capacity) {
      capacity = Math.max(Damage.valueCount(needed), capacity + capacity / 2);
      values = resized(capacity);
    }
  }

  /** The length of the next plain byte string. */
  static int nextLength(Bytes plain, int width) {
    return width > 0 ? width : plain.nextInt();
  }

  @Override
  public long bytes() {
    return 8L * size;
  }

  abstract Vector toVector(DataType type, boolean @Nullable [] nulls);

  abstract A resized(int capacity);

  abstract void decode(Bytes plain, int count);

  abstract void gather(A entries, int[] ids, int count);

  abstract void scatter(int[] slots);

  static final class Booleans extends ValueBuffer<boolean[]> {
    Booleans(Node leaf, int capacity) {
      super(leaf, new boolean[capacity], capacity);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new BooleanVector(type, values, nulls, size);
    }

    @Override
    boolean[] resized(int capacity) {
      return Arrays.copyOf(values, capacity);
    }

    @Override
    void decode(Bytes plain, int count) {
      int from = plain.take(count);
      for (int i = 0; i < count; i++) {
        values[size + i] = plain.array[from + i] != 0;
      }
    }

    @Override
    void gather(boolean[] entries, int[] ids, int count) {
      throw Damage.found("booleans cannot have a dictionary");
    }

    @Override
    void scatter(int[] slots) {
      for (int i = size - 1; i >= 0; i--) {
        values[slots[i]] = values[i];
      }
    }
  }

  static final class Ints extends ValueBuffer<int[]> {
    Ints(Node leaf, int capacity) {
      super(leaf, new int[capacity], capacity);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new IntVector(type, values, nulls, size);
    }

    @Override
    int[] resized(int capacity) {
      return Arrays.copyOf(values, capacity);
    }

    @Override
    void decode(Bytes plain, int count) {
      plain.view(4L * count).asIntBuffer().get(values, size, count);
    }

    @Override
    void gather(int[] entries, int[] ids, int count) {
      int[] into = values;
      for (int i = 0, at = size; i < count; i++) {
        into[at + i] = entries[ids[i]];
      }
    }

    @Override
    void scatter(int[] slots) {
      int[] array = values;
      for (int i = size - 1; i >= 0; i--) {
        array[slots[i]] = array[i];
      }
    }
  }

  /** Integers of either size, INT96 as microseconds, and the unscaled values of short decimals. */
  static final class Longs extends ValueBuffer<long[]> {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    Longs(Node leaf, int capacity) {
      super(leaf, new long[capacity], capacity);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new LongVector(type, values, nulls, size);
    }

    @Override
    long[] resized(int capacity) {
      return Arrays.copyOf(values, capacity);
    }

    @Override
    void decode(Bytes plain, int count) {
      long[] into = values;
      byte[] array = plain.array;
      switch (leaf.physicalType()) {
        case INT64 -> plain.view(8L * count).asLongBuffer().get(into, size, count);
        case INT32 -> {
          long mask = StoredTypes.isUnsigned(leaf) ? 0xFFFF_FFFFL : -1;
          for (int i = 0, from = plain.take(4L * count); i < count; i++) {
            into[size + i] = Bytes.intAt(array, from + 4 * i) & mask;
          }
        }
        case INT96 -> {
          // The sum may wrap, as it does in Spark's writer for the last representable years.
          for (int i = 0, at = plain.take(12L * count); i < count; i++, at += 12) {
            long days = Bytes.intAt(array, at + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
            into[size + i] =
                days * Conversion.MICROS_PER_DAY + Math.floorDiv(Bytes.longAt(array, at), 1000);
          }
        }
        default -> {
          for (int i = 0, width = leaf.width(); i < count; i++) {
            int length = nextLength(plain, width);
            into[size + i] = bigEndian(array, plain.take(length), length);
          }
        }
      }
    }

    static long bigEndian(byte[] array, int from, int length) {
      Damage.check(fitsLong(array, from, length), "a decimal has too many digits");
      long value = length == 0 ? 0 : array[from];
      for (int i = 1; i < length; i++) {
        value = (value << Byte.SIZE) | (array[from + i] & 0xFF);
      }
      return value;
    }

    /** Whether all before the last eight bytes only repeats their sign. */
    static boolean fitsLong(byte[] array, int from, int length) {
      int last = from + length - Long.BYTES;
      for (int i = from; i < last; i++) {
        if (array[i] != array[last] >> 7) {
          return false;
        }
      }
      return true;
    }

    @Override
    void gather(long[] entries, int[] ids, int count) {
      long[] into = values;
      for (int i = 0, at = size; i < count; i++) {
        into[at + i] = entries[ids[i]];
      }
    }

    @Override
    void scatter(int[] slots) {
      long[] array = values;
      for (int i = size - 1; i >= 0; i--) {
        array[slots[i]] = array[i];
      }
    }
  }

  /** Doubles, floats, and integers that were widened to doubles. */
  static final class Doubles extends ValueBuffer<double[]> {
    Doubles(Node leaf, int capacity) {
      super(leaf, new double[capacity], capacity);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new DoubleVector(type, values, nulls, size);
    }

    @Override
    double[] resized(int capacity) {
      return Arrays.copyOf(values, capacity);
    }

    @Override
    void decode(Bytes plain, int count) {
      if (leaf.physicalType() == Type.DOUBLE) {
        plain.view(8L * count).asDoubleBuffer().get(values, size, count);
        return;
      }
      boolean floats = leaf.physicalType() == Type.FLOAT;
      for (int i = 0, from = plain.take(4L * count); i < count; i++) {
        int bits = Bytes.intAt(plain.array, from + 4 * i);
        values[size + i] = floats ? (double) Float.intBitsToFloat(bits) : (double) bits;
      }
    }

    @Override
    void gather(double[] entries, int[] ids, int count) {
      double[] into = values;
      for (int i = 0, at = size; i < count; i++) {
        into[at + i] = entries[ids[i]];
      }
    }

    @Override
    void scatter(int[] slots) {
      double[] array = values;
      for (int i = size - 1; i >= 0; i--) {
        array[slots[i]] = array[i];
      }
    }
  }
}

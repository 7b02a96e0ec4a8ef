package dev.deltaic.internal.table.vector;

import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows. One thread appends to a vector or wraps filled arrays in
 * it; once handed on it never changes, so it may be shared and cached.
 *
 * <p>Hot loops take a subclass's arrays, which may be longer than {@link #size}, and in which a
 * null row's slot means nothing. Other code uses the boxed {@link Values}.
 */
public abstract sealed class Vector
    permits BooleanVector,
        IntVector,
        LongVector,
        DoubleVector,
        ObjectVector,
        StructVector,
        ListVector {
  private final DataType type;
  private boolean @Nullable [] nulls;
  int size;

  Vector(DataType type, boolean @Nullable [] nulls, int size) {
    this.type = type;
    this.nulls = nulls;
    this.size = size;
  }

  /** An empty vector, which grows past {@code capacity} when it must. */
  public static Vector create(DataType type, int capacity) {
    if (type instanceof PrimitiveType primitive) {
      return switch (primitive) {
        case BOOLEAN, VOID -> new BooleanVector(type, new boolean[capacity], null, 0);
        case BYTE, SHORT, INTEGER, DATE -> new IntVector(type, new int[capacity], null, 0);
        case LONG, TIMESTAMP, TIMESTAMP_NTZ -> new LongVector(type, new long[capacity], null, 0);
        case FLOAT, DOUBLE -> new DoubleVector(type, new double[capacity], null, 0);
        case STRING -> new StringVector(new String[capacity], null, 0);
        case BINARY -> new BinaryVector(new byte[capacity][], null, 0);
        case VARIANT -> StructVector.empty(type, StructType.VARIANT, capacity);
      };
    } else if (type instanceof DecimalType decimal) {
      return decimal.isCompact()
          ? new LongVector(type, new long[capacity], null, 0)
          : DecimalVector.empty(decimal, capacity);
    } else if (type instanceof StructType struct) {
      return StructVector.empty(type, struct, capacity);
    }
    DataType element = type instanceof MapType map ? map.entry() : ((ArrayType) type).element();
    return new ListVector(type, new int[capacity + 1], create(element, capacity), null, 0);
  }

  public static Vector of(DataType type, List<? extends @Nullable Object> values) {
    Vector vector = create(type, values.size());
    values.forEach(vector::append);
    return vector;
  }

  public static Vector constant(DataType type, @Nullable Object value, int size) {
    Vector one = create(type, 1);
    one.append(value);
    return size == 1 ? one : one.take(new int[size]);
  }

  public final DataType type() {
    return type;
  }

  public final int size() {
    return size;
  }

  /** Which rows are null, or null when none is. It may copy, so call it outside the loop. */
  public final boolean @Nullable [] nulls() {
    return nulls == null || nulls.length >= size ? nulls : Arrays.copyOf(nulls, size);
  }

  public final boolean isNull(int row) {
    boolean[] flags = nulls;
    return flags != null && row < flags.length && flags[row];
  }

  public final @Nullable Object get(int row) {
    return isNull(row) ? null : box(row);
  }

  /** Appends a boxed value, which must fit the type. */
  public final void append(@Nullable Object value) {
    if (value == null) {
      appendNull();
    } else {
      appendBoxed(value);
    }
  }

  public final void appendNull() {
    appendBlank();
    markNull(size - 1);
  }

  /** Appends the rows {@code from} to {@code to} of a vector with the same layout. */
  public final void appendRange(Vector source, int from, int to) {
    int start = size;
    copyRange(source, from, to);
    size = start + to - from;
    if (source.nulls != null) {
      for (int row = from; row < to; row++) {
        if (source.isNull(row)) {
          markNull(start + row - from);
        }
      }
    }
  }

  /** The given rows, in the given order. */
  public final Vector take(int[] rows) {
    boolean[] flags = nulls();
    boolean[] taken = null;
    if (flags != null) {
      taken = new boolean[rows.length];
      for (int i = 0; i < rows.length; i++) {
        taken[i] = flags[rows[i]];
      }
    }
    return gather(rows, taken);
  }

  /** A hash of a row that is not null. It agrees with {@link #sameValue}. */
  public int hash(int row) {
    return Values.hash(box(row));
  }

  /** Whether two scalar rows of one type, neither of them null, are equal as SQL has it. */
  public boolean sameValue(int row, Vector other, int otherRow) {
    return Values.compare(box(row), other.box(otherRow)) == 0;
  }

  /**
   * Turns the text of a full vector into UTF-8 before it is handed on. Its strings are still in the
   * processor's cache, and fetching them again for a row group would cost more than the work.
   */
  public void spellAhead() {}

  /** About how much heap the rows take. */
  public abstract long bytes();

  abstract Object box(int row);

  abstract void appendBoxed(Object value);

  /** Appends a slot for a null. */
  abstract void appendBlank();

  /** Copies values to the end of this vector, leaving its size and nulls to the caller. */
  abstract void copyRange(Vector source, int from, int to);

  abstract Vector gather(int[] rows, boolean @Nullable [] nulls);

  /** A capacity of at least {@code needed} that keeps repeated appends linear. */
  static int grown(int capacity, int needed) {
    return Math.max(needed, capacity + (capacity >> 1) + 8);
  }

  private void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[grown(row, size)];
    } else if (row >= nulls.length) {
      nulls = Arrays.copyOf(nulls, grown(2 * nulls.length, size));
    }
    nulls[row] = true;
  }
}

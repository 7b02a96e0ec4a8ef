package dev.deltaic.internal.table.parquet.read;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_VALUE;
import static dev.deltaic.internal.table.schema.PrimitiveType.BINARY;
import static dev.deltaic.internal.table.schema.PrimitiveType.BOOLEAN;
import static dev.deltaic.internal.table.schema.PrimitiveType.BYTE;
import static dev.deltaic.internal.table.schema.PrimitiveType.DATE;
import static dev.deltaic.internal.table.schema.PrimitiveType.DOUBLE;
import static dev.deltaic.internal.table.schema.PrimitiveType.FLOAT;
import static dev.deltaic.internal.table.schema.PrimitiveType.INTEGER;
import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.SHORT;
import static dev.deltaic.internal.table.schema.PrimitiveType.STRING;
import static dev.deltaic.internal.table.schema.PrimitiveType.TIMESTAMP;
import static dev.deltaic.internal.table.schema.PrimitiveType.TIMESTAMP_NTZ;

import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.Widening;
import dev.deltaic.internal.table.vector.DecimalVector;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** How a leaf's stored values become values of the requested type. */
final class Conversion {
  /** What Java decodes invalid UTF-8 to. */
  static final char REPLACEMENT = '\uFFFD';

  static final long MICROS_PER_DAY = 86_400_000_000L;

  /** The kind of {@link ValueBuffer} that values are decoded into. */
  enum Layout {
    BOOLEANS,
    INTS,
    LONGS,
    DOUBLES,
    STRINGS,
    EXACT_STRINGS,
    BINARIES,
    DECIMALS
  }

  final Node leaf;
  final DataType stored;
  final DataType target;
  final Layout layout;

  /** Set if the stored dates or timestamps are in the old calendar. */
  final @Nullable HybridCalendar calendar;

  Conversion(
      Node leaf, DataType stored, DataType target, boolean exactText, Map<String, String> footer) {
    if (!fits(stored, target) && !narrows(stored, target)) {
      throw mismatch(leaf, stored, target);
    }
    this.leaf = leaf;
    this.stored = stored;
    this.target = target;
    layout = target == STRING && exactText ? Layout.EXACT_STRINGS : layout();
    boolean dated = stored == DATE || target == DATE || target == TIMESTAMP;
    calendar = dated ? HybridCalendar.of(footer, leaf.physicalType() == Type.INT96) : null;
  }

  static TableException mismatch(Node node, Object stored, DataType target) {
    return DAMAGED.error(
        "Its column %s holds %s, which cannot be read as the table's %s."
            .formatted(node.path(), stored, target));
  }

  /** Besides widenings, Spark reads these pairs, as writers leave out or confuse annotations. */
  private static boolean fits(DataType stored, DataType target) {
    return Widening.allows(stored, target)
        || (stored == INTEGER && (target == BYTE || target == SHORT || target == DATE))
        || (isBytes(stored) && isBytes(target))
        || (isTimestamp(stored) && isTimestamp(target));
  }

  /** delta-rs leaves 64 bits in a file after arithmetic on a column of fewer. */
  private static boolean narrows(DataType stored, DataType target) {
    return stored == LONG && (target == INTEGER || target == SHORT || target == BYTE);
  }

  private static boolean isBytes(DataType type) {
    return type == STRING || type == BINARY;
  }

  private static boolean isTimestamp(DataType type) {
    return type == TIMESTAMP || type == TIMESTAMP_NTZ;
  }

  private Layout layout() {
    if (target == BOOLEAN) {
      return Layout.BOOLEANS;
    } else if (narrows(stored, target)) {
      return Layout.LONGS;
    } else if (target == BYTE || target == SHORT || target == INTEGER || target == DATE) {
      return Layout.INTS;
    } else if (target == FLOAT || target == DOUBLE) {
      return Layout.DOUBLES;
    } else if (isBytes(target)) {
      return target == STRING ? Layout.STRINGS : Layout.BINARIES;
    }
    return isLongDecimal(stored) && !isInInteger() ? Layout.DECIMALS : Layout.LONGS;
  }

  /** Whether the file stores integers, and each is read as the same {@code int} or {@code long}. */
  boolean keepsIntegers() {
    boolean sameNumber =
        isTimestamp(target)
            ? stored != DATE && StoredTypes.unit(leaf) == StoredTypes.Unit.MICROS
            : scaleOf(stored) == scaleOf(target);
    return isInInteger()
        && sameNumber
        && calendar == null
        && layout != Layout.DOUBLES
        && !isLongDecimal(target);
  }

  private boolean isInInteger() {
    return leaf.physicalType() == Type.INT32 || leaf.physicalType() == Type.INT64;
  }

  private static boolean isLongDecimal(DataType type) {
    return type instanceof DecimalType decimal && !decimal.isCompact();
  }

  ValueBuffer<?> newBuffer(int capacity) {
    return switch (layout) {
      case BOOLEANS -> new ValueBuffer.Booleans(leaf, capacity);
      case INTS -> new ValueBuffer.Ints(leaf, capacity);
      case LONGS -> new ValueBuffer.Longs(leaf, capacity);
      case DOUBLES -> new ValueBuffer.Doubles(leaf, capacity);
      case STRINGS -> new ObjectBuffer.Strings(leaf, capacity);
      case EXACT_STRINGS -> new ObjectBuffer.ExactStrings(leaf, capacity);
      case BINARIES -> new ObjectBuffer.Binaries(leaf, capacity);
      case DECIMALS -> new ObjectBuffer.Decimals(leaf, scaleOf(stored), capacity);
    };
  }

  /** The buffer's values in the requested type. A null's slot holds zero or some other value. */
  Vector finish(ValueBuffer<?> buffer, boolean @Nullable [] nulls) {
    try {
      Vector vector =
          narrows(stored, target)
              ? toInts((LongVector) buffer.toVector(stored, nulls))
              : buffer.toVector(target, nulls);
      if (vector instanceof IntVector ints) {
        convertInts(ints.values(), ints.size());
      } else if (vector instanceof LongVector longs) {
        if (target instanceof DecimalType decimal && !decimal.isCompact()) {
          return toDecimals(longs, decimal);
        }
        convertLongs(longs.values(), longs.size());
      } else if (vector instanceof DecimalVector decimals && scaleOf(stored) != scaleOf(target)) {
        rescale(decimals);
      } else if (layout == Layout.EXACT_STRINGS) {
        checkText((StringVector) vector);
      }
      return vector;
    } catch (ArithmeticException e) {
      throw INVALID_VALUE.error("It holds a value outside the range of " + target + ".", e);
    }
  }

  private Vector toInts(LongVector longs) {
    int[] values = new int[longs.size()];
    Arrays.setAll(values, i -> longs.isNull(i) ? 0 : Math.toIntExact(longs.values()[i]));
    return new IntVector(target, values, longs.nulls(), values.length);
  }

  private void convertInts(int[] values, int size) {
    if (calendar != null) {
      for (int i = 0; i < size; i++) {
        values[i] = HybridCalendar.rebaseDay(values[i]);
      }
    } else if (target == BYTE || target == SHORT) {
      for (int i = 0; i < size; i++) {
        if (values[i] != (target == BYTE ? (byte) values[i] : (short) values[i])) {
          throw new ArithmeticException("overflow");
        }
      }
    }
  }

  private void convertLongs(long[] values, int size) {
    if (stored == DATE) {
      for (int i = 0; calendar != null && i < size; i++) {
        values[i] = HybridCalendar.rebaseDay((int) values[i]);
      }
      multiply(values, size, MICROS_PER_DAY);
    } else if (isTimestamp(stored)) {
      StoredTypes.Unit unit = StoredTypes.unit(leaf);
      multiply(values, size, unit == StoredTypes.Unit.MILLIS ? 1000 : 1);
      for (int i = 0; unit == StoredTypes.Unit.NANOS && i < size; i++) {
        values[i] = Math.floorDiv(values[i], 1000);
      }
      for (int i = 0; calendar != null && i < size; i++) {
        values[i] = calendar.rebaseMicros(values[i]);
      }
    } else if (scaleOf(target) != scaleOf(stored)) {
      multiply(values, size, BigInteger.TEN.pow(scaleOf(target) - scaleOf(stored)).longValue());
    }
  }

  private static void multiply(long[] values, int size, long factor) {
    for (int i = 0; factor != 1 && i < size; i++) {
      values[i] = Math.multiplyExact(values[i], factor);
    }
  }

  private Vector toDecimals(LongVector unscaled, DecimalType type) {
    boolean unsigned = StoredTypes.isUnsigned(leaf);
    @Nullable BigDecimal[] decimals = new BigDecimal[unscaled.size()];
    for (int i = 0; i < decimals.length; i++) {
      if (!unscaled.isNull(i)) {
        long value = unscaled.values()[i];
        BigDecimal decimal =
            unsigned && value < 0
                ? new BigDecimal(Long.toUnsignedString(value))
                : BigDecimal.valueOf(value, scaleOf(stored));
        decimals[i] = decimal.setScale(type.scale());
      }
    }
    return new DecimalVector(type, decimals, unscaled.nulls(), decimals.length);
  }

  private void rescale(DecimalVector decimals) {
    for (int i = 0; i < decimals.size(); i++) {
      if (!decimals.isNull(i)) {
        decimals.values()[i] = decimals.value(i).setScale(scaleOf(target));
      }
    }
  }

  private static void checkText(StringVector strings) {
    @Nullable String[] values = strings.values();
    for (int i = 0; i < strings.size(); i++) {
      if (values[i] == null && !strings.isNull(i)) {
        throw INVALID_VALUE.error(
            "It holds a string that is not valid UTF-8, which copying the row would change."
                + " Correct or delete that row first.");
      }
    }
  }

  private static int scaleOf(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }
}

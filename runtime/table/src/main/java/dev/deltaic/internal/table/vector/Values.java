package dev.deltaic.internal.table.vector;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Single values, boxed as vectors, literals and bounds all box them.
 *
 * <ul>
 *   <li>{@code Boolean}, {@code String} and {@code byte[]} for their types
 *   <li>{@code Integer} for byte, short, integer and date
 *   <li>{@code Long} for long and both timestamps
 *   <li>{@code Double} for float and double
 *   <li>{@code BigDecimal} for every decimal
 *   <li>{@code List} for an array's elements, a struct's fields and a map's entries
 * </ul>
 */
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private Values() {}

  /** Orders two scalars of one type as Spark does. */
  public static int compare(Object left, Object right) {
    if (left instanceof Long value) {
      return value.compareTo((Long) right);
    } else if (left instanceof Integer value) {
      return value.compareTo((Integer) right);
    } else if (left instanceof String value) {
      return compareText(value, (String) right);
    } else if (left instanceof Double value) {
      return compareDoubles(value, (Double) right);
    } else if (left instanceof BigDecimal value) {
      return value.compareTo((BigDecimal) right);
    } else if (left instanceof byte[] value) {
      return Arrays.compareUnsigned(value, (byte[]) right);
    }
    return ((Boolean) left).compareTo((Boolean) right);
  }

  /** The two zeros are equal, and NaN equals itself and is above everything else. */
  public static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** Orders by code point, and so as UTF-8 bytes do, which {@code String.compareTo} does not. */
  public static int compareText(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        return Character.isSurrogate(a) == Character.isSurrogate(b)
            ? a - b
            : Character.isSurrogate(a) ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }

  /** Whether two values of one type are equal, nulls and nested values too. */
  public static boolean same(@Nullable Object left, @Nullable Object right) {
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
    }
    return (left == null || right == null) ? left == right : compare(left, right) == 0;
  }

  /** A hash that is the same for scalars of one type that compare as equal. */
  public static int hash(Object value) {
    if (value instanceof byte[] bytes) {
      return Arrays.hashCode(bytes);
    }
    return value instanceof Double number ? Double.hashCode(number + 0.0) : value.hashCode();
  }

  /** A scalar as the key of a hash table, in which an array would equal only itself. */
  public static Object hashable(Object value) {
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** The finalizer of SplitMix64, in which each input bit affects each output bit. */
  public static long scramble(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  /**
   * Microseconds since the epoch, rounded down.
   *
   * @throws ArithmeticException if they do not fit a {@code long}
   */
  public static long micros(long epochSecond, int nano) {
    return epochSecond < 0
        ? Math.addExact(
            Math.multiplyExact(epochSecond + 1, MICROS_PER_SECOND), nano / 1000 - MICROS_PER_SECOND)
        : Math.addExact(Math.multiplyExact(epochSecond, MICROS_PER_SECOND), nano / 1000);
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(micros / MICROS_PER_SECOND, micros % MICROS_PER_SECOND * 1000);
  }

  public static LocalDateTime dateTime(long micros) {
    int nano = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), nano, ZoneOffset.UTC);
  }

  /** Spells a value for a message, cut short if it is long. */
  public static String describe(DataType type, @Nullable Object value) {
    String text;
    if (value == null) {
      return "null";
    } else if (type == PrimitiveType.DATE) {
      text = LocalDate.ofEpochDay((Integer) value).toString();
    } else if (type == PrimitiveType.TIMESTAMP) {
      text = instant((Long) value).toString();
    } else if (type == PrimitiveType.TIMESTAMP_NTZ) {
      text = dateTime((Long) value).toString();
    } else if (value instanceof byte[] bytes) {
      text = "0x" + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 50));
    } else {
      text = value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
    String shown = text.length() > 100 ? text.substring(0, 100) + "..." : text;
    return value instanceof String ? "'" + shown + "'" : shown;
  }
}

package dev.deltaic.internal.binding;

import dev.deltaic.internal.mapping.ScalarKind;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.vector.BinaryVector;
import dev.deltaic.internal.table.vector.BooleanVector;
import dev.deltaic.internal.table.vector.DoubleVector;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A reader for each {@link ScalarKind}. Each tests for null itself: a shared method that called
 * back into the subclass would be one call site for every type, and could not be inlined.
 */
final class ScalarReaders {
  private ScalarReaders() {}

  static final class Booleans extends ValueReader<Boolean> {
    private final boolean[] values;

    Booleans(String column, BooleanVector vector) {
      super(column, vector);
      values = vector.values();
    }

    @Override
    public @Nullable Boolean get(int row) {
      return isNull(row) ? null : values[row];
    }

    @Override
    public boolean getBoolean(int row) {
      checkNotNull(row);
      return values[row];
    }
  }

  static final class Ints extends ValueReader<Number> {
    private final int[] values;
    private final ScalarKind kind;

    Ints(String column, IntVector vector, ScalarKind kind) {
      super(column, vector);
      this.values = vector.values();
      this.kind = kind;
    }

    @Override
    public @Nullable Number get(int row) {
      if (isNull(row)) {
        return null;
      } else if (kind == ScalarKind.INT) {
        return values[row];
      } else if (kind == ScalarKind.SHORT) {
        return (short) values[row];
      }
      return (byte) values[row];
    }

    @Override
    public byte getByte(int row) {
      return (byte) getInt(row);
    }

    @Override
    public short getShort(int row) {
      return (short) getInt(row);
    }

    @Override
    public int getInt(int row) {
      checkNotNull(row);
      return values[row];
    }
  }

  static final class Longs extends ValueReader<Long> {
    private final long[] values;

    Longs(String column, LongVector vector) {
      super(column, vector);
      values = vector.values();
    }

    @Override
    public @Nullable Long get(int row) {
      return isNull(row) ? null : values[row];
    }

    @Override
    public long getLong(int row) {
      checkNotNull(row);
      return values[row];
    }
  }

  static final class Doubles extends ValueReader<Number> {
    private final double[] values;
    private final ScalarKind kind;

    Doubles(String column, DoubleVector vector, ScalarKind kind) {
      super(column, vector);
      this.values = vector.values();
      this.kind = kind;
    }

    @Override
    public @Nullable Number get(int row) {
      if (isNull(row)) {
        return null;
      } else if (kind == ScalarKind.FLOAT) {
        return (float) values[row];
      }
      return values[row];
    }

    @Override
    public float getFloat(int row) {
      return (float) getDouble(row);
    }

    @Override
    public double getDouble(int row) {
      checkNotNull(row);
      return values[row];
    }
  }

  /** A reader of text, whose null rows hold null. */
  private abstract static class FromText<V> extends ValueReader<V> {
    final @Nullable String[] values;

    FromText(String column, StringVector vector) {
      super(column, vector);
      values = vector.values();
    }

    final ValueException refuse(String text, String problem) {
      return new ValueException(
          column, "holds " + Values.describe(PrimitiveType.STRING, text) + ", " + problem);
    }
  }

  static final class Strings extends FromText<String> {
    Strings(String column, StringVector vector) {
      super(column, vector);
    }

    @Override
    public @Nullable String get(int row) {
      return values[row];
    }
  }

  static final class Chars extends FromText<Character> {
    Chars(String column, StringVector vector) {
      super(column, vector);
    }

    @Override
    public @Nullable Character get(int row) {
      String text = values[row];
      if (text != null && text.length() != 1) {
        throw refuse(text, "which is not one char. Make the field a String.");
      }
      return text == null ? null : text.charAt(0);
    }
  }

  /** A reader of values that are parsed from text. */
  private abstract static class Parsed<V> extends FromText<V> {
    private static final int MAX_SLOTS = 1024;

    // Rows from one dictionary entry share their string, so identity finds most without comparing.
    private final @Nullable String[] seenTexts;
    private final @Nullable Object[] seenValues;

    Parsed(String column, StringVector vector) {
      super(column, vector);
      int slots = Math.min(Integer.highestOneBit(vector.size() | 1), MAX_SLOTS);
      seenTexts = new String[slots];
      seenValues = new Object[slots];
    }

    abstract V parse(String text);

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // Each value came from parse.
    final @Nullable V remembered(String text) {
      int slot = text.hashCode() & (seenTexts.length - 1);
      if (seenTexts[slot] != text) {
        seenValues[slot] = parse(text);
        seenTexts[slot] = text;
      }
      return (V) seenValues[slot];
    }
  }

  static final class Uuids extends Parsed<UUID> {
    private static final int LENGTH = 36;
    private static final int[] DIGITS =
        IntStream.range(0, 256).map("0123456789abcdef"::indexOf).toArray();

    private final boolean repeats;

    Uuids(String column, StringVector vector) {
      super(column, vector);
      repeats = vector.sharesStrings();
    }

    @Override
    public @Nullable UUID get(int row) {
      String text = values[row];
      if (text == null) {
        return null;
      }
      return repeats ? remembered(text) : parse(text);
    }

    /**
     * Any other spelling would be changed by the next write, and missed by a search. The JDK's
     * parser takes those too, and checking its result would take longer than parsing.
     */
    @Override
    UUID parse(String text) {
      if (text.length() == LENGTH && hasDashes(text)) {
        long a = hex(text, 0, 8);
        long b = hex(text, 9, 13);
        long c = hex(text, 14, 18);
        long d = hex(text, 19, 23);
        long e = hex(text, 24, LENGTH);
        if ((a | b | c | d | e) >= 0) {
          return new UUID((a << 32) | (b << 16) | c, (d << 48) | e);
        }
      }
      throw refuse(
          text, "which is not a UUID in its usual, lower-case form. Make the field a String.");
    }

    private static boolean hasDashes(String text) {
      return text.charAt(8) == '-'
          && text.charAt(13) == '-'
          && text.charAt(18) == '-'
          && text.charAt(23) == '-';
    }

    /** Negative unless all are digits. */
    private static long hex(String text, int from, int to) {
      long value = 0;
      for (int i = from; i < to; i++) {
        char digit = text.charAt(i);
        value = (value << 4) | (digit < DIGITS.length ? DIGITS[digit] : -1);
      }
      return value;
    }
  }

  static final class Enums extends Parsed<Object> {
    private final Map<String, Object> constants;

    Enums(String column, StringVector vector, Map<String, Object> constants) {
      super(column, vector);
      this.constants = constants;
    }

    @Override
    public @Nullable Object get(int row) {
      String name = values[row];
      return name == null ? null : remembered(name);
    }

    @Override
    Object parse(String name) {
      Object constant = constants.get(name);
      if (constant == null) {
        throw refuse(
            name,
            "which is none of %s. Add the constant to the enum, or make the field a String."
                .formatted(constants.keySet()));
      }
      return constant;
    }
  }

  static final class Bytes extends ValueReader<byte[]> {
    private final BinaryVector vector;

    Bytes(String column, BinaryVector vector) {
      super(column, vector);
      this.vector = vector;
    }

    @Override
    public byte @Nullable [] get(int row) {
      return isNull(row) ? null : vector.value(row).clone();
    }
  }

  static final class Dates extends ValueReader<LocalDate> {
    private final int[] values;

    // A batch has few distinct days, and the calendar arithmetic costs more than a whole entity.
    private final int[] seenDays;
    private final @Nullable LocalDate[] seenDates;

    Dates(String column, IntVector vector) {
      super(column, vector);
      values = vector.values();
      int slots = Math.min(Integer.highestOneBit(vector.size() | 1), 1024);
      seenDays = new int[slots];
      seenDates = new LocalDate[slots];
    }

    @Override
    public @Nullable LocalDate get(int row) {
      if (isNull(row)) {
        return null;
      }
      int day = values[row];
      int slot = day & (seenDays.length - 1);
      LocalDate date = seenDates[slot];
      if (date == null || seenDays[slot] != day) {
        date = LocalDate.ofEpochDay(day);
        seenDays[slot] = day;
        seenDates[slot] = date;
      }
      return date;
    }
  }

  static final class Instants extends ValueReader<Instant> {
    private final long[] values;

    Instants(String column, LongVector vector) {
      super(column, vector);
      values = vector.values();
    }

    @Override
    public @Nullable Instant get(int row) {
      return isNull(row) ? null : Values.instant(values[row]);
    }
  }

  static final class DateTimes extends ValueReader<LocalDateTime> {
    private final long[] values;

    DateTimes(String column, LongVector vector) {
      super(column, vector);
      values = vector.values();
    }

    @Override
    public @Nullable LocalDateTime get(int row) {
      return isNull(row) ? null : Values.dateTime(values[row]);
    }
  }
}

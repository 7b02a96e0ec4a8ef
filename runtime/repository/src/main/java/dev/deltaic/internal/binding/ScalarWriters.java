package dev.deltaic.internal.binding;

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
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The writers of single values. Like {@link ScalarReaders}, each tests for null itself. */
final class ScalarWriters {
  private ScalarWriters() {}

  static final class Booleans extends ValueWriter<Boolean> {
    private final BooleanVector vector;

    Booleans(BooleanVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Boolean value) {
      vector.append(value);
    }

    @Override
    public void addBoolean(boolean value) {
      vector.add(value);
    }
  }

  static final class Ints extends ValueWriter<Number> {
    private final IntVector vector;

    Ints(IntVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Number value) {
      if (value == null) {
        vector.appendNull();
      } else {
        vector.add(value.intValue());
      }
    }

    @Override
    public void addByte(byte value) {
      vector.add(value);
    }

    @Override
    public void addShort(short value) {
      vector.add(value);
    }

    @Override
    public void addInt(int value) {
      vector.add(value);
    }
  }

  static final class Longs extends ValueWriter<Long> {
    private final LongVector vector;

    Longs(LongVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Long value) {
      vector.append(value);
    }

    @Override
    public void addLong(long value) {
      vector.add(value);
    }
  }

  static final class Doubles extends ValueWriter<Number> {
    private final DoubleVector vector;

    Doubles(DoubleVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Number value) {
      if (value == null) {
        vector.appendNull();
      } else {
        vector.add(value.doubleValue());
      }
    }

    @Override
    public void addFloat(float value) {
      vector.add(value);
    }

    @Override
    public void addDouble(double value) {
      vector.add(value);
    }
  }

  /** Strings and characters. */
  static final class Texts extends ValueWriter<Object> {
    private final String column;
    private final StringVector vector;

    Texts(String column, StringVector vector) {
      this.column = column;
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Object value) {
      if (value == null) {
        vector.appendNull();
        return;
      }
      String text = value instanceof String string ? string : value.toString();
      if (hasSurrogate(text)) {
        checkPairs(text);
      }
      vector.add(text);
    }

    /** The compiler drops this loop for a string of one byte a character, which can have none. */
    private static boolean hasSurrogate(String text) {
      for (int i = 0; i < text.length(); i++) {
        if (Character.isSurrogate(text.charAt(i))) {
          return true;
        }
      }
      return false;
    }

    private void checkPairs(String text) {
      for (int i = 0; i < text.length(); ) {
        int point = text.codePointAt(i);
        if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
          throw new ValueException(
              column,
              ("cannot hold text with an unpaired surrogate (at index %s), which UTF-8 lacks. Cut"
                      + " text between characters, not inside one.")
                  .formatted(i));
        }
        i += Character.charCount(point);
      }
    }
  }

  /** One that repeats, such as a tenant's, shares its string, which is then hashed only once. */
  static final class Uuids extends ValueWriter<UUID> {
    private static final int SLOTS = 256;

    private final StringVector vector;
    private final @Nullable UUID[] seen = new UUID[SLOTS];
    private final String[] spelled = new String[SLOTS];

    Uuids(StringVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable UUID value) {
      if (value == null) {
        vector.appendNull();
        return;
      }
      int slot = value.hashCode() & (SLOTS - 1);
      if (!value.equals(seen[slot])) {
        seen[slot] = value;
        spelled[slot] = value.toString();
      }
      vector.add(spelled[slot]);
    }
  }

  static final class Enums extends ValueWriter<Enum<?>> {
    private final StringVector vector;

    Enums(StringVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Enum<?> value) {
      if (value == null) {
        vector.appendNull();
      } else {
        vector.add(value.name());
      }
    }
  }

  static final class Bytes extends ValueWriter<byte[]> {
    private final BinaryVector vector;

    Bytes(BinaryVector vector) {
      this.vector = vector;
    }

    @Override
    public void add(byte @Nullable [] value) {
      vector.append(value == null ? null : value.clone());
    }
  }

  static final class Dates extends ValueWriter<LocalDate> {
    private final String column;
    private final IntVector vector;
    private LocalDate lastDate = LocalDate.EPOCH;
    private int lastDay;

    Dates(String column, IntVector vector) {
      this.column = column;
      this.vector = vector;
    }

    @Override
    public void add(@Nullable LocalDate value) {
      if (value == null) {
        vector.appendNull();
        return;
      }
      if (!value.equals(lastDate)) {
        long day = value.toEpochDay();
        if (day != (int) day) {
          throw outOfRange(column, value);
        }
        lastDate = value;
        lastDay = (int) day;
      }
      vector.add(lastDay);
    }
  }

  static final class Instants extends ValueWriter<Instant> {
    private final String column;
    private final LongVector vector;

    Instants(String column, LongVector vector) {
      this.column = column;
      this.vector = vector;
    }

    @Override
    public void add(@Nullable Instant value) {
      if (value == null) {
        vector.appendNull();
      } else {
        vector.add(micros(column, value, value.getEpochSecond(), value.getNano()));
      }
    }
  }

  static final class DateTimes extends ValueWriter<LocalDateTime> {
    private final String column;
    private final LongVector vector;

    DateTimes(String column, LongVector vector) {
      this.column = column;
      this.vector = vector;
    }

    @Override
    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds come from toEpochSecond.
    public void add(@Nullable LocalDateTime value) {
      if (value == null) {
        vector.appendNull();
      } else {
        vector.add(micros(column, value, value.toEpochSecond(ZoneOffset.UTC), value.getNano()));
      }
    }
  }

  private static long micros(String column, Object time, long epochSecond, int nano) {
    try {
      return Values.micros(epochSecond, nano);
    } catch (ArithmeticException e) {
      throw outOfRange(column, time);
    }
  }

  private static ValueException outOfRange(String column, Object time) {
    return new ValueException(
        column,
        "cannot hold %s, which is outside Delta's range. For an open end, use null or the year 9999."
            .formatted(time));
  }
}

package dev.deltaic.cli.load;

import static java.lang.Integer.parseInt;

import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.vector.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as people write them.
 *
 * @param format the user's pattern for dates, if one was given
 * @param order null if each value must show its own
 */
record DateText(@Nullable DateTimeFormatter format, @Nullable Order order, ZoneId zone) {
  /** How 01/02/2024 is read. */
  enum Order {
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final int MAX_LENGTH = 100;
  private static final int MONTHS = 12;

  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)[-/.] ?(\\d\\d?)[-/.] ?(\\d{4})");
  private static final DateTimeFormatter WORDED =
      formatter("[d MMMM uuuu][d MMM uuuu][MMMM d uuuu][MMM d uuuu]");

  static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** The only order in which the text is a date, or null if that is both or neither. */
  static @Nullable Order orderShownBy(String text) {
    Matcher parts = YEAR_LAST.matcher(text);
    if (!parts.lookingAt()) {
      return null;
    }
    boolean firstIsDay = parseInt(parts.group(1)) > MONTHS;
    boolean secondIsDay = parseInt(parts.group(2)) > MONTHS;
    return firstIsDay == secondIsDay ? null : firstIsDay ? Order.DAY_FIRST : Order.MONTH_FIRST;
  }

  /** The boxed value for a column of dates or of either kind of timestamp. */
  Object read(String text, PrimitiveType type) {
    if (text.length() > MAX_LENGTH) {
      throw notADate(text);
    }
    try {
      TimeScanner scanner = new TimeScanner(text);
      LocalDate date = format == null ? scanner.yearFirst() : null;
      LocalDateTime time = (date != null ? date : date(scanner.dateText())).atTime(scanner.time());
      return box(text, time, scanner.offset(), type);
    } catch (DateTimeException | ArithmeticException e) {
      throw notADate(text);
    }
  }

  private LocalDate date(String text) {
    if (format != null) {
      try {
        return LocalDate.parse(text, format);
      } catch (DateTimeException e) {
        // Another column or file of the same import may have ISO dates.
        return LocalDate.parse(text);
      }
    }
    Matcher parts = YEAR_LAST.matcher(text);
    if (!parts.matches()) {
      return LocalDate.parse(text.replaceAll("[-/.,\\h]+", " "), WORDED);
    }
    int first = parseInt(parts.group(1));
    int second = parseInt(parts.group(2));
    Order shown = orderShownBy(text);
    if (order != null && shown != null && shown != order) {
      throw new BadValue(text, "has its day and month the other way round than the dates above.");
    } else if (order == null && shown == null && first != second && first <= MONTHS) {
      throw new BadValue(
          text,
          "could have the day or the month first. Give --date-format %s or --date-format %s."
              .formatted(pattern(text, "d", "M"), pattern(text, "M", "d")));
    }
    int year = parseInt(parts.group(3));
    return (order != null ? order : shown) == Order.DAY_FIRST
        ? LocalDate.of(year, second, first)
        : LocalDate.of(year, first, second);
  }

  private static String pattern(String date, String first, String second) {
    return date.replaceFirst("\\d+(\\D+)\\d+(\\D+)\\d+", first + "$1" + second + "$2yyyy");
  }

  private Object box(
      String text, LocalDateTime time, @Nullable ZoneOffset offset, PrimitiveType type) {
    if (type == PrimitiveType.DATE) {
      if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
        throw new BadValue(text, "has a time of day, which a date column would lose.");
      }
      return Math.toIntExact(time.toLocalDate().toEpochDay());
    } else if (type == PrimitiveType.TIMESTAMP_NTZ) {
      if (offset != null) {
        throw new BadValue(text, "has a zone, which a timestamp_ntz column would lose.");
      }
      return micros(time, ZoneOffset.UTC);
    }
    ZoneId where = offset == null ? zone : offset;
    if (where instanceof ZoneOffset fixed) {
      return micros(time, fixed);
    }
    List<ZoneOffset> offsets = where.getRules().getValidOffsets(time);
    if (offsets.size() != 1) {
      throw new BadValue(
          text,
          "%s in %s, as the clocks change. Add its offset, such as +01:00."
              .formatted(offsets.isEmpty() ? "does not exist" : "happens twice", where));
    }
    return micros(time, offsets.get(0));
  }

  private static long micros(LocalDateTime time, ZoneOffset offset) {
    return Values.micros(time.toEpochSecond(offset), time.get(ChronoField.NANO_OF_SECOND));
  }

  private static BadValue notADate(String text) {
    return new BadValue(
        text,
        text.matches("\\d{5}([.,]\\d+)?")
            ? "is a spreadsheet's day number. Format the cells as dates, and save again."
            : "is not a date. Write 2025-03-01 or 2025-03-01 14:30:00, or give --date-format.");
  }
}

package dev.deltaic.cli.load;

import static dev.deltaic.cli.load.CsvLine.isSpace;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date that starts with its year, a time of day and an offset. Nearly every time in a file
 * is spelled so, and a pattern or a formatter would take most of an import to read them.
 */
final class TimeScanner {
  private static final int ABSENT = -1;
  private static final int NANO_DIGITS = 9;

  private final String text;
  private final char[] chars;
  private final int dateEnd;
  private int at;

  TimeScanner(String text) {
    this.text = text;
    this.chars = text.toCharArray();
    this.dateEnd = dateEnd();
  }

  /** A time of day follows a T or spaces, and a comma may come before those. */
  private int dateEnd() {
    int colon = text.indexOf(':');
    int hour = colon;
    while (hour > 0 && hour > colon - 2 && isDigit(chars[hour - 1])) {
      hour--;
    }
    if (hour == colon || hour == 0) {
      return chars.length;
    }
    int end = spacesBefore(hour - (chars[hour - 1] == 'T' || chars[hour - 1] == 't' ? 1 : 0));
    if (end == hour) {
      return chars.length;
    }
    return text.startsWith(",", end - 1) ? spacesBefore(end - 1) : end;
  }

  /** Where the spaces that end at a position start. */
  private int spacesBefore(int end) {
    int start = end;
    while (start > 0 && isSpace(chars[start - 1])) {
      start--;
    }
    return start;
  }

  /** All that comes before the time of day. */
  String dateText() {
    return text.substring(0, dateEnd).strip();
  }

  /** The date, or null if it is spelled in some other way. */
  @Nullable LocalDate yearFirst() {
    at = 0;
    boolean negative = skip('-');
    int year = negative || skip('+') ? number(4, 7) : number(4, 4);
    int month = year != ABSENT && skipDateMark() ? number(1, 2) : ABSENT;
    int day = month != ABSENT && skipDateMark() ? number(1, 2) : ABSENT;
    return day != ABSENT && at == dateEnd
        ? LocalDate.of(negative ? -year : year, month, day)
        : null;
  }

  /** The time of day, which is midnight if there is none. */
  LocalTime time() {
    at = dateEnd;
    if (at == chars.length) {
      return LocalTime.MIDNIGHT;
    }
    while (!isDigit(chars[at])) {
      at++;
    }
    // LocalTime refuses a part that is absent.
    int hour = number(1, 2);
    int minute = skip(':') ? number(2, 2) : ABSENT;
    boolean hasSeconds = skip(':');
    int second = hasSeconds ? number(2, 2) : 0;
    int nanos = hasSeconds && (skip('.') || skip(',')) ? fraction() : 0;
    skipSpaces();
    boolean afternoon = skip("PM");
    if (afternoon || skip("AM")) {
      ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hour);
      hour = hour % 12 + (afternoon ? 12 : 0);
      skipSpaces();
    }
    return LocalTime.of(hour, minute, second, nanos);
  }

  /** The offset, if any follows the {@link #time} that was just read. */
  @Nullable ZoneOffset offset() {
    if (at == chars.length) {
      return null;
    } else if (!(skip("Z") || skip("UTC") || skip("GMT"))) {
      return ZoneOffset.of(text.substring(at));
    } else if (at < chars.length) {
      throw new DateTimeException("Text follows the zone.");
    }
    return ZoneOffset.UTC;
  }

  private int fraction() {
    int start = at;
    int nanos = number(1, NANO_DIGITS);
    for (int digits = at - start; digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    return nanos;
  }

  private int number(int fewestDigits, int mostDigits) {
    int start = at;
    int end = Math.min(chars.length, start + mostDigits);
    int value = 0;
    while (at < end && isDigit(chars[at])) {
      value = 10 * value + chars[at++] - '0';
    }
    return at - start < fewestDigits ? ABSENT : value;
  }

  private boolean skipDateMark() {
    return skip('-') || skip('/') || skip('.');
  }

  private boolean skip(char mark) {
    boolean found = at < chars.length && chars[at] == mark;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skip(String word) {
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    at += found ? word.length() : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < chars.length && isSpace(chars[at])) {
      at++;
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}

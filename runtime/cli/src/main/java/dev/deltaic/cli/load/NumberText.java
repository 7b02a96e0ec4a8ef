package dev.deltaic.cli.load;

import static dev.deltaic.cli.load.DecimalMark.COMMA;
import static dev.deltaic.cli.load.DecimalMark.POINT;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one column as people write them. It never rounds a whole or a decimal. */
final class NumberText implements Function<String, Object> {
  static final long NOT_PLAIN = Long.MIN_VALUE;

  /** Room for any double written out in full. */
  private static final int MAX_LENGTH = 1100;

  /** From this many digits on, a spreadsheet shows and saves only the first few. */
  private static final int DIGITS_THAT_SPREADSHEETS_CUT = 12;

  private static final int SAFE_LONG_DIGITS = 18;

  /** A number within its signs, brackets and currency symbol. */
  private static final Pattern DRESSED =
      Pattern.compile("(?<before>[-+(\\p{Sc} ]*+)(?<digits>[\\d.,].*?)(?<after>[-)\\p{Sc} ]*+)");

  private final DataType type;
  private final @Nullable DecimalMark mark;
  private final boolean presumesPoint;
  private final boolean takesPoint;
  private final int scale;

  /** The largest unscaled value that the column holds, or 0 if it stores no ints or longs. */
  private final long largest;

  private final AtomicReference<@Nullable String> currency = new AtomicReference<>();

  /**
   * Makes the reader for a column.
   *
   * @param mark null if each value must show its own
   * @param presumesPoint whether 1.234 is then still a fraction, in a column that takes fractions
   */
  NumberText(DataType type, @Nullable DecimalMark mark, boolean presumesPoint) {
    this.type = type;
    this.mark = mark;
    this.presumesPoint = presumesPoint && !isWhole(type);
    this.takesPoint = mark == POINT || (mark == null && this.presumesPoint);
    this.scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
    this.largest = largest(type);
  }

  private static long largest(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.isCompact() ? BigInteger.TEN.pow(decimal.precision()).longValue() - 1 : 0;
    }
    return switch ((PrimitiveType) type) {
      case BYTE -> Byte.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case LONG -> Long.MAX_VALUE;
      default -> 0;
    };
  }

  static boolean reads(DataType type) {
    return isWhole(type) || isFloating(type) || type instanceof DecimalType;
  }

  private static boolean isWhole(DataType type) {
    return type == PrimitiveType.LONG
        || type == PrimitiveType.INTEGER
        || type == PrimitiveType.SHORT
        || type == PrimitiveType.BYTE;
  }

  private static boolean isFloating(DataType type) {
    return type == PrimitiveType.DOUBLE || type == PrimitiveType.FLOAT;
  }

  /** The only mark under which the text is a number, or null if that is both or neither. */
  static @Nullable DecimalMark markShownBy(String text) {
    if (isPlain(text, false)) {
      return null;
    } else if (isPlain(text, true) && text.length() - text.indexOf('.') != ".000".length()) {
      return POINT;
    }
    Matcher parts = undress(text);
    if (parts == null) {
      return null;
    }
    boolean point = POINT.plain(parts.group("digits")) != null;
    boolean comma = COMMA.plain(parts.group("digits")) != null;
    return point == comma ? null : point ? POINT : COMMA;
  }

  /** Whether the column stores ints or longs, and so {@link #unscaled} applies. */
  boolean hasUnscaledValues() {
    return largest > 0;
  }

  /**
   * What the column stores for a part of the text such as -12 or 1.25, with no object made. Any
   * other spelling, and a number that may not fit, is {@link #NOT_PLAIN} and for {@link #apply}.
   */
  long unscaled(char[] text, int from, int to) {
    boolean negative = from < to && text[from] == '-';
    int first = negative ? from + 1 : from;
    int point = to;
    long value = 0;
    for (int i = first; i < to; i++) {
      char c = text[i];
      if (c >= '0' && c <= '9') {
        value = 10 * value + (c - '0');
      } else if (c == '.' && point == to && takesPoint) {
        point = i;
      } else {
        return NOT_PLAIN;
      }
    }
    int places = Math.max(0, to - point - 1);
    if (point == first || places > scale || point - first + scale > SAFE_LONG_DIGITS) {
      return NOT_PLAIN;
    }
    for (; places < scale; places++) {
      value *= 10;
    }
    return value > largest ? NOT_PLAIN : negative ? -value : value;
  }

  /** The boxed value. Several threads may call it at once. */
  @Override
  public Object apply(String text) {
    String plain = isPlain(text, takesPoint) ? text : plain(text);
    if (isFloating(type)) {
      return floating(text, plain);
    } else if (type instanceof DecimalType decimal) {
      return decimal(text, new BigDecimal(plain), decimal);
    }
    return whole(text, plain);
  }

  /** Whether Java reads the text as it is meant, as it does nearly all. */
  private static boolean isPlain(String text, boolean takesPoint) {
    int digits = 0;
    boolean mayHavePoint = takesPoint;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c == '.' && mayHavePoint) {
        mayHavePoint = false;
      } else {
        return false;
      }
    }
    return digits > 0 && text.length() <= MAX_LENGTH;
  }

  private static @Nullable Matcher undress(String text) {
    // Normalizing would also turn a power or a footnote mark into a digit.
    if (text.length() > MAX_LENGTH
        || text.codePoints().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
      return null;
    }
    String ascii = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
    Matcher parts = DRESSED.matcher(ascii);
    return parts.matches() ? parts : null;
  }

  private String plain(String text) {
    Matcher parts = undress(text);
    if (parts == null) {
      return special(text);
    }
    String around = (parts.group("before") + parts.group("after")).replace(" ", "");
    requireOneCurrency(text, around.replaceAll("\\P{Sc}", ""));
    String sign =
        switch (around.replaceAll("\\p{Sc}", "")) {
          case "", "+" -> "";
          case "-", "()" -> "-";
          default -> throw notANumber(text);
        };
    return sign + unsigned(text, parts.group("digits"));
  }

  private String special(String text) {
    return switch (isFloating(type) ? text.strip().toLowerCase(Locale.ROOT) : "") {
      case "nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> throw notANumber(text);
    };
  }

  private void requireOneCurrency(String text, String symbol) {
    if (!symbol.isEmpty()
        && !currency.compareAndSet(null, symbol)
        && !symbol.equals(currency.get())) {
      throw new BadValue(text, "is not in %s, as other amounts are.".formatted(currency));
    }
  }

  private String unsigned(String text, String digits) {
    String byPoint = POINT.plain(digits);
    String byComma = COMMA.plain(digits);
    String plain = mark == COMMA || (mark == null && byPoint == null) ? byComma : byPoint;
    if (plain == null) {
      throw byPoint == null && byComma == null
          ? notANumber(text)
          : new BadValue(
              text,
              "is not written with a decimal %s, as the file's numbers must be."
                  .formatted(mark == COMMA ? "comma" : "point"));
    } else if (mark == null
        && byComma != null
        && !plain.equals(byComma)
        && !(presumesPoint && digits.contains("."))) {
      throw new BadValue(
          text,
          "could be %s or %s. Give --decimal point or --decimal comma.".formatted(plain, byComma));
    }
    return plain;
  }

  private static BadValue notANumber(String text) {
    return new BadValue(text, "is not a number. Correct it, or give --null if it means no value.");
  }

  private Double floating(String text, String plain) {
    double value =
        type == PrimitiveType.FLOAT ? Float.parseFloat(plain) : Double.parseDouble(plain);
    if ((Double.isInfinite(value) && !plain.endsWith("Infinity"))
        || (value == 0 && new BigDecimal(plain).signum() != 0)) {
      throw outOfRange(text);
    }
    return value;
  }

  private BigDecimal decimal(String text, BigDecimal given, DecimalType decimal) {
    BigDecimal value =
        given.scale() > decimal.scale() || given.signum() == 0 ? given.stripTrailingZeros() : given;
    if (value.scale() > decimal.scale()) {
      throw new BadValue(
          text, "has more decimal places than %s holds. Round it first.".formatted(type));
    } else if (value.signum() != 0
        && value.precision() - value.scale() > decimal.precision() - decimal.scale()) {
      throw outOfRange(text);
    }
    return value.setScale(decimal.scale());
  }

  private Object whole(String text, String plain) {
    boolean isShort = plain.length() <= SAFE_LONG_DIGITS;
    long value =
        isShort && plain.indexOf('.') < 0 && plain.indexOf('e') < 0 && plain.indexOf('E') < 0
            ? Long.parseLong(plain)
            : exactLong(text, new BigDecimal(plain));
    if (type == PrimitiveType.LONG) {
      return value;
    }
    int narrow =
        type == PrimitiveType.BYTE
            ? (byte) value
            : type == PrimitiveType.SHORT ? (short) value : (int) value;
    if (narrow != value) {
      throw outOfRange(text);
    }
    return narrow;
  }

  private long exactLong(String text, BigDecimal value) {
    if (value.stripTrailingZeros().scale() > 0) {
      throw new BadValue(
          text, "is not a whole number, which a column of %s needs.".formatted(type));
    }
    long whole;
    try {
      whole = value.longValueExact();
    } catch (ArithmeticException e) {
      throw outOfRange(text);
    }
    if (value.scale() < 0 && value.precision() - value.scale() >= DIGITS_THAT_SPREADSHEETS_CUT) {
      throw new BadValue(text, "may have lost digits in a spreadsheet. Write it out in full.");
    }
    return whole;
  }

  private BadValue outOfRange(String text) {
    return new BadValue(text, "is out of the range of %s.".formatted(type));
  }
}

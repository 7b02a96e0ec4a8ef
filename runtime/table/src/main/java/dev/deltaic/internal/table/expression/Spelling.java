package dev.deltaic.internal.table.expression;

import static dev.deltaic.internal.table.schema.PrimitiveType.DATE;
import static dev.deltaic.internal.table.schema.PrimitiveType.INTEGER;
import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.TIMESTAMP;
import static dev.deltaic.internal.table.schema.PrimitiveType.TIMESTAMP_NTZ;

import dev.deltaic.internal.table.schema.ColumnPaths;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names, types and values in Spark SQL. No control character is left in the text. */
public final class Spelling {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("and as between case current_date current_timestamp distinct div else end escape false"
                  + " from ilike in interval is like not null or regexp rlike select then true when")
              .split(" "));

  private Spelling() {}

  public static String name(String name) {
    return ColumnPaths.isPlain(name) && !isKeyword(name)
        ? name
        : printable(ColumnPaths.quote(name));
  }

  private static boolean isKeyword(String word) {
    return KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  public static String text(String text) {
    return "'" + printable(text.replace("\\", "\\\\").replace("'", "\\'")) + "'";
  }

  static String type(DataType type) {
    String name = type == LONG ? "bigint" : type == INTEGER ? "int" : type.toString();
    return name.toUpperCase(Locale.ROOT);
  }

  static String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof String text) {
      return text(text);
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
    } else if (value instanceof Double real) {
      return Double.isFinite(real) ? real + "D" : "CAST('" + real + "' AS " + type(type) + ")";
    } else if (type == DATE) {
      return "DATE '" + LocalDate.ofEpochDay((Integer) value) + "'";
    } else if (type == TIMESTAMP || type == TIMESTAMP_NTZ) {
      String time = TimeText.format(Values.dateTime((Long) value));
      return type(type) + " '" + time + (type == TIMESTAMP ? "Z'" : "'");
    }
    return printable(value.toString());
  }

  /** Text that can neither forge a line of a message nor steer a terminal. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }
}

package dev.deltaic.internal.table.action;

import static dev.deltaic.internal.table.schema.ColumnPaths.append;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deltaic.internal.table.parquet.write.ColumnSummary;
import dev.deltaic.internal.table.parquet.write.FileSummary;
import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.Json;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells statistics as Spark does. A bound that cannot be spelled safely is left out. */
public final class StatisticsWriter {
  static final String HIGHEST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

  /** Keys often share a long prefix, and skipping by key is worth the bytes. */
  private static final int KEY_PREFIX_LENGTH = 128;

  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

  private final FileSummary summary;
  private final Set<List<String>> keys;
  private final ColumnMapping mapping;
  private final @Nullable List<List<String>> named;
  private final int prefixLength;
  private final ObjectNode minValues = Json.NODES.objectNode();
  private final ObjectNode maxValues = Json.NODES.objectNode();
  private final ObjectNode nullCount = Json.NODES.objectNode();

  /** How many more leaves are indexed by position. Below zero there is no end. */
  private int remaining;

  private StatisticsWriter(Metadata metadata, FileSummary summary, Set<List<String>> keys) {
    this.summary = summary;
    this.keys = keys;
    this.mapping = metadata.columnMapping();
    this.named = TableProperty.STATISTICS_COLUMNS.of(metadata).orElse(null);
    this.prefixLength = TableProperty.STRING_PREFIX_LENGTH.of(metadata);
    this.remaining = TableProperty.INDEXED_COLUMNS.of(metadata);
  }

  static String write(Metadata metadata, FileSummary summary, Set<List<String>> keys) {
    StatisticsWriter writer = new StatisticsWriter(metadata, summary, keys);
    writer.visit(metadata.dataSchema(), List.of(), List.of());
    ObjectNode json = Json.NODES.objectNode().put("numRecords", summary.rowCount());
    json.set("minValues", writer.minValues);
    json.set("maxValues", writer.maxValues);
    json.set("nullCount", writer.nullCount);
    return Json.write(json);
  }

  private void visit(StructType struct, List<String> logicalParent, List<String> physicalParent) {
    for (Field field : struct.fields()) {
      List<String> logical = append(logicalParent, field.name().toLowerCase(Locale.ROOT));
      List<String> physical = append(physicalParent, mapping.physicalName(field));
      if (field.type() instanceof StructType nested) {
        visit(nested, logical, physical);
        continue;
      }
      boolean indexed = takeIndexed(logical);
      if (keys.contains(physical)) {
        add(physical, field.type(), Math.max(prefixLength, KEY_PREFIX_LENGTH));
      } else if (indexed) {
        add(physical, field.type(), prefixLength);
      }
    }
  }

  private boolean takeIndexed(List<String> leaf) {
    if (named != null) {
      return named.stream()
          .anyMatch(path -> path.equals(leaf.subList(0, Math.min(path.size(), leaf.size()))));
    } else if (remaining == 0) {
      return false;
    }
    remaining--;
    return true;
  }

  private void add(List<String> path, DataType type, int length) {
    ColumnSummary column = summary.columns().get(path);
    if (column == null) {
      return;
    }
    put(nullCount, path, Json.NODES.numberNode(column.nullCount()));
    Object min = column.min();
    Object max = column.max();
    if (min == null || max == null || column.hasNaN()) {
      return;
    }
    JsonNode low = spell(min instanceof String text ? prefix(text, length) : min, type);
    JsonNode high = spell(max instanceof String text ? above(text, length) : max, type);
    if (low != null && high != null) {
      put(minValues, path, low);
      put(maxValues, path, high);
    }
  }

  private static void put(ObjectNode root, List<String> path, JsonNode value) {
    ObjectNode parent = root;
    for (String name : path.subList(0, path.size() - 1)) {
      parent = parent.get(name) instanceof ObjectNode child ? child : parent.putObject(name);
    }
    parent.set(path.get(path.size() - 1), value);
  }

  private static String prefix(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
  }

  /** The text if it is short, or else a short text that sorts above it, if there is one. */
  private static @Nullable String above(String text, int length) {
    String prefix = prefix(text, length);
    if (prefix.length() == text.length()) {
      return text;
    }
    int dropped = text.codePointAt(prefix.length());
    if (dropped == Character.MAX_CODE_POINT) {
      return null;
    }
    return prefix + (dropped < 0x7F ? "\u007F" : HIGHEST_CHARACTER);
  }

  /** A boxed bound as JSON, or null if its type has no bounds or other engines might misread it. */
  public static @Nullable JsonNode spell(@Nullable Object value, DataType type) {
    if (value == null || !type.isScalar()) {
      return null;
    } else if (type instanceof DecimalType) {
      return DecimalNode.valueOf((BigDecimal) value);
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return null;
    }
    return switch ((PrimitiveType) type) {
      case BYTE, SHORT, INTEGER, LONG -> Json.NODES.numberNode(((Number) value).longValue());
      // A float has all its digits, or 1.1f would lie above its maximum once the column is widened.
      case FLOAT, DOUBLE -> Json.NODES.numberNode((Double) value);
      case STRING -> Json.NODES.textNode((String) value);
      case DATE -> {
        LocalDate date = LocalDate.ofEpochDay((Integer) value);
        yield isCommon(date.getYear()) ? Json.NODES.textNode(date.toString()) : null;
      }
      case TIMESTAMP, TIMESTAMP_NTZ -> {
        LocalDateTime time = Values.dateTime((Long) value);
        String zone = type == PrimitiveType.TIMESTAMP ? "Z" : "";
        yield isCommon(time.getYear())
            ? Json.NODES.textNode(MILLISECONDS.format(time) + zone)
            : null;
      }
      default -> null;
    };
  }

  private static boolean isCommon(int year) {
    return year >= 1 && year <= 9999;
  }
}

package dev.deltaic.internal.table.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column, or a field of a struct.
 *
 * @param metadata kept whole and in order, as most of it belongs to other engines
 */
public record Field(String name, DataType type, boolean nullable, Map<String, JsonNode> metadata) {
  /** The metadata key of a Parquet field id. Only the fields of a physical schema have it. */
  public static final String PARQUET_ID = "parquet.field.id";

  /** Spark keeps a type with limited text under this key, such as {@code array<varchar(5)>}. */
  public static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  /** The metadata key of a field's widenings. */
  public static final String TYPE_CHANGES = "delta.typeChanges";

  private static final Pattern FIXED_WIDTH = Pattern.compile("(?i)char\\((\\d{1,9})\\)");

  public Field(String name, DataType type, boolean nullable) {
    this(name, type, nullable, Map.of());
  }

  public Field withName(String name) {
    return new Field(name, type, nullable, metadata);
  }

  public Field withType(DataType type) {
    return new Field(name, type, nullable, metadata);
  }

  public Field withNullable(boolean nullable) {
    return new Field(name, type, nullable, metadata);
  }

  public Field withMetadata(String key, JsonNode value) {
    Map<String, JsonNode> changed = new LinkedHashMap<>(metadata);
    changed.put(key, value);
    return new Field(name, type, nullable, Collections.unmodifiableMap(changed));
  }

  public Optional<String> metadataText(String key) {
    return Optional.ofNullable(metadata.get(key)).map(JsonNode::asText);
  }

  /** The n of a {@code char(n)} column, and 0 for any other. */
  public int fixedWidth() {
    JsonNode declared = type == PrimitiveType.STRING ? metadata.get(DECLARED_TYPE) : null;
    Matcher width = declared == null ? null : FIXED_WIDTH.matcher(declared.asText());
    return width != null && width.matches() ? Integer.parseInt(width.group(1)) : 0;
  }

  public OptionalInt parquetId() {
    JsonNode id = metadata.get(PARQUET_ID);
    return id == null ? OptionalInt.empty() : OptionalInt.of(id.asInt());
  }
}

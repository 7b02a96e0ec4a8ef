package dev.deltaic.internal.table.schema;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** How a column is found in data files, statistics and partition values. */
public enum ColumnMapping {
  /** By the name in the schema. */
  NONE,
  /** By a physical name that never changes. */
  NAME,
  /** In data files by Parquet field id, and elsewhere by physical name. */
  ID;

  static final String ID_KEY = "delta.columnMapping.id";
  public static final String PHYSICAL_NAME_KEY = "delta.columnMapping.physicalName";

  /** The ids of array and map parts on Iceberg-compatible tables. Physical fields keep them. */
  static final String NESTED_IDS_KEY = "delta.columnMapping.nested.ids";

  private static final String NEEDS_MAPPING = " ,;{}()\n\t=";

  /** The same shape under physical names, and with field ids as metadata if there is mapping. */
  public StructType physical(StructType logical) {
    return Schemas.mapFields(logical, this::physicalField);
  }

  private Field physicalField(Field logical) {
    Field field = new Field(physicalName(logical), logical.type(), logical.nullable(), Map.of());
    if (!maps(logical)) {
      return field;
    }
    JsonNode nestedIds = logical.metadata().get(NESTED_IDS_KEY);
    field = field.withMetadata(Field.PARQUET_ID, annotation(logical, ID_KEY));
    return nestedIds == null ? field : field.withMetadata(NESTED_IDS_KEY, nestedIds);
  }

  public String physicalName(Field logical) {
    return maps(logical) ? annotation(logical, PHYSICAL_NAME_KEY).asText() : logical.name();
  }

  private boolean maps(Field logical) {
    return this != NONE && !logical.metadata().containsKey(SchemaJson.UNMAPPED);
  }

  private static JsonNode annotation(Field field, String key) {
    JsonNode value = field.metadata().get(key);
    if (value == null || value.isNull()) {
      throw DAMAGED.error(
          "The table uses column mapping, but column '%s' has no %s.".formatted(field.name(), key));
    }
    return value;
  }

  /** Refuses names that differ only in case, and names that need mapping where there is none. */
  public void checkNames(StructType logical) {
    Schemas.forEachStruct(logical, this::checkSiblings);
  }

  private void checkSiblings(List<Field> fields) {
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      String name = field.name();
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw INVALID_REQUEST.error(
            "Two columns are called '%s', and case does not tell them apart.".formatted(name));
      }
      if (this == NONE && name.chars().anyMatch(c -> NEEDS_MAPPING.indexOf(c) >= 0)) {
        throw INVALID_REQUEST.error(
            "The column name '"
                + name
                + "' has white space or one of ,;{}()= in it. Rename the column, or set the table"
                + " property delta.columnMapping.mode to name.");
      }
    }
  }

  /** Gives each field that has no id one above {@code usedId}, and an unused physical name. */
  public static StructType mapNewFields(StructType logical, int usedId) {
    AtomicInteger id = new AtomicInteger(Math.max(usedId, highestId(logical)));
    return Schemas.mapFields(
        logical,
        field ->
            field.metadata().containsKey(ID_KEY)
                ? field
                : mapped(field, id.incrementAndGet(), "col-" + UUID.randomUUID()));
  }

  /** Gives every field an id, and the name under which files already hold it. */
  public static StructType mapExistingFields(StructType logical, int usedId) {
    AtomicInteger id = new AtomicInteger(usedId);
    return Schemas.mapFields(logical, field -> mapped(field, id.incrementAndGet(), field.name()));
  }

  private static Field mapped(Field field, int id, String physicalName) {
    if (!NAME.maps(field)) {
      return field;
    }
    return field
        .withMetadata(ID_KEY, Json.NODES.numberNode(id))
        .withMetadata(PHYSICAL_NAME_KEY, Json.NODES.textNode(physicalName));
  }

  /** The highest column id in a schema, or 0. */
  public static int highestId(StructType logical) {
    List<Field> fields = new ArrayList<>();
    Schemas.forEachStruct(logical, fields::addAll);
    return fields.stream()
        .mapToInt(field -> field.metadata().getOrDefault(ID_KEY, Json.NODES.nullNode()).asInt())
        .max()
        .orElse(0);
  }
}

package dev.deltaic.internal.table.action;

import static dev.deltaic.internal.table.action.TableProperty.COLUMN_MAPPING_MODE;
import static dev.deltaic.internal.table.action.TableProperty.MAX_COLUMN_ID;
import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;

import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.SchemaJson;
import dev.deltaic.internal.table.schema.StructType;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table's identity, schema and properties. A new one replaces the old one whole, so each {@code
 * with} method keeps all the rest, and keeps the bookkeeping of column mapping right.
 */
public final class Metadata implements Action {
  /** The encoding of the data files. */
  public record Format(String provider, Map<String, String> options) {
    static final Format PARQUET = new Format("parquet", Map.of());
  }

  private final String id;
  private final @Nullable String name;
  private final @Nullable String description;
  private final Format format;
  private final @Nullable String schemaString;
  private final List<String> partitionColumns;
  private final Map<String, String> configuration;
  private final @Nullable Long createdTime;

  /** Parsed on demand: a schema that we cannot read may be replaced by a later commit. */
  private volatile @Nullable StructType schema;

  Metadata(
      String id,
      @Nullable String name,
      @Nullable String description,
      Format format,
      @Nullable String schemaString,
      List<String> partitionColumns,
      Map<String, String> configuration,
      @Nullable Long createdTime) {
    this.id = id;
    this.name = name;
    this.description = description;
    this.format = format;
    this.schemaString = schemaString;
    this.partitionColumns = List.copyOf(partitionColumns);
    this.configuration = Collections.unmodifiableMap(new LinkedHashMap<>(configuration));
    this.createdTime = createdTime;
  }

  /** The metadata of a new table. */
  public static Metadata create(
      StructType schema,
      List<String> partitionColumns,
      Map<String, String> configuration,
      long now) {
    String id = UUID.randomUUID().toString();
    return new Metadata(id, null, null, Format.PARQUET, null, partitionColumns, configuration, now)
        .withSchema(schema);
  }

  public String id() {
    return id;
  }

  @Nullable String name() {
    return name;
  }

  @Nullable String description() {
    return description;
  }

  public Format format() {
    return format;
  }

  public @Nullable String schemaString() {
    return schemaString;
  }

  /** The logical schema, partition columns included. */
  public StructType schema() {
    StructType parsed = schema;
    if (parsed == null) {
      if (schemaString == null) {
        throw DAMAGED.error("The table's metadata has no schema.");
      }
      parsed = SchemaJson.parse(schemaString);
      schema = parsed;
    }
    return parsed;
  }

  /** The logical schema without the partition columns. */
  public StructType dataSchema() {
    return schema().filter(field -> !isPartition(field.name()));
  }

  public boolean isPartition(String column) {
    for (String partition : partitionColumns) {
      if (partition.equalsIgnoreCase(column)) {
        return true;
      }
    }
    return false;
  }

  /** Logical names. */
  public List<String> partitionColumns() {
    return partitionColumns;
  }

  public Map<String, String> configuration() {
    return configuration;
  }

  @Nullable Long createdTime() {
    return createdTime;
  }

  public ColumnMapping columnMapping() {
    return COLUMN_MAPPING_MODE.of(this);
  }

  /** Checks the names. Under column mapping, fields without an id get a new id and name. */
  public Metadata withSchema(StructType schema) {
    columnMapping().checkNames(schema);
    return columnMapping() == ColumnMapping.NONE
        ? with(SchemaJson.write(schema), partitionColumns, configuration)
        : withMapped(ColumnMapping.mapNewFields(schema, MAX_COLUMN_ID.of(this)), configuration);
  }

  /** Replaces all properties. Turning column mapping on keeps today's names as physical ones. */
  public Metadata withConfiguration(Map<String, String> configuration) {
    if (COLUMN_MAPPING_MODE.of(configuration) == ColumnMapping.NONE) {
      return with(schemaString, partitionColumns, configuration);
    }
    return withMapped(
        columnMapping() == ColumnMapping.NONE
            ? ColumnMapping.mapExistingFields(schema(), MAX_COLUMN_ID.of(this))
            : schema(),
        configuration);
  }

  public Metadata withPartitionColumns(List<String> partitionColumns) {
    return with(schemaString, partitionColumns, configuration);
  }

  private Metadata withMapped(StructType schema, Map<String, String> configuration) {
    int used = Math.max(MAX_COLUMN_ID.of(this), MAX_COLUMN_ID.of(configuration));
    Map<String, String> properties = new LinkedHashMap<>(configuration);
    properties.put(
        MAX_COLUMN_ID.key(), Integer.toString(Math.max(used, ColumnMapping.highestId(schema))));
    return with(SchemaJson.write(schema), partitionColumns, properties);
  }

  private Metadata with(
      @Nullable String schemaString,
      List<String> partitionColumns,
      Map<String, String> configuration) {
    return new Metadata(
        id, name, description, format, schemaString, partitionColumns, configuration, createdTime);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(
        id,
        name,
        description,
        format.provider(),
        format.options(),
        schemaString,
        partitionColumns,
        configuration,
        createdTime);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metadata metadata && parts().equals(metadata.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Metadata" + parts();
  }
}

package dev.deltaic.internal.table.alter;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.schema.ColumnPaths.spell;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.expression.sql.Sql;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.schema.ColumnPaths;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.Json;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.Schemas;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.write.Constraints;
import dev.deltaic.internal.table.write.Identity;
import dev.deltaic.internal.table.write.RowRules;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes columns in a table's metadata, and refuses a change that would break what uses them.
 *
 * @param clustering the physical paths of the columns that the table is clustered by
 */
public record ColumnChanges(List<List<String>> clustering, ZoneId zone) {
  private static final String FORMER_NAMES = "deltaic.formerNames";

  /** Whether one of our renames took this name from the column. */
  public static boolean wasCalled(Field column, String name) {
    for (JsonNode former : column.metadata().getOrDefault(FORMER_NAMES, Json.NODES.arrayNode())) {
      if (former.asText().equalsIgnoreCase(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the table makes the column's values, from an expression or a sequence. */
  public static boolean isGenerated(Field column) {
    return Identity.isIdentity(column) || column.metadata().containsKey(RowRules.GENERATED_AS);
  }

  Metadata add(Metadata table, Step.AddColumn add) {
    Field column = new Field(ColumnPaths.last(add.path()), nullable(add.type()), true);
    return table.withSchema(
        SchemaTree.changeSiblings(table.schema(), add.path(), all -> all.add(column)));
  }

  /** A null struct breaks the NOT NULL of its fields, so that goes too. */
  Metadata allowNull(Metadata table, List<String> path) {
    return table.withSchema(
        SchemaTree.change(
            table.schema(),
            path,
            field -> field.withNullable(true).withType(nullable(field.type()))));
  }

  Metadata rename(Metadata table, Step.RenameColumn rename) {
    List<String> path = rename.path();
    requireUnused(table, path, "renamed");
    StructType schema =
        SchemaTree.change(
            table.schema(),
            path,
            field ->
                appended(field, FORMER_NAMES, Json.NODES.textNode(field.name()))
                    .withName(rename.name()));
    List<String> partitions =
        table.partitionColumns().stream()
            .map(column -> ColumnPaths.startsWith(List.of(column), path) ? rename.name() : column)
            .toList();
    return withStatisticsColumns(
        table.withSchema(schema).withPartitionColumns(partitions),
        named ->
            ColumnPaths.startsWith(named, path)
                ? Stream.concat(rename.newPath().stream(), named.stream().skip(path.size()))
                    .toList()
                : named);
  }

  Metadata drop(Metadata table, List<String> path) {
    StructType schema = table.schema();
    if (!SchemaTree.nearestField(schema, path).equals(path)) {
      throw refusal(path, "dropped", "it is part of a list or map. Drop the whole column.");
    } else if (isPartition(table, path)) {
      throw refusal(
          path,
          "dropped",
          "the table is partitioned by it. Partition it anew with schema().overwrite(rows).");
    } else if (isClustered(table, path)) {
      throw refusal(
          path, "dropped", "the table is clustered by it. Change CLUSTER BY with Spark first.");
    }
    requireUnused(table, path, "dropped");
    Metadata after = table.withSchema(SchemaTree.without(schema, path));
    DataType parent =
        path.size() == 1
            ? after.dataSchema()
            : SchemaTree.find(after.schema(), ColumnPaths.parent(path)).type();
    if (parent.equals(StructType.EMPTY)) {
      throw refusal(path, "dropped", "it is the last one there that holds data.");
    }
    return withStatisticsColumns(
        after, named -> ColumnPaths.startsWith(named, path) ? List.of() : named);
  }

  Metadata widen(Metadata table, Step.WidenColumn widen) {
    List<String> path = widen.path();
    List<String> owner = SchemaTree.nearestField(table.schema(), path);
    Field field = SchemaTree.find(table.schema(), owner);
    StructType schema = SchemaTree.change(table.schema(), path, part -> part.withType(widen.to()));
    if (widen.from() == PrimitiveType.VOID) {
      // No file holds such a column, so there is nothing for a reader to convert.
      return table.withSchema(
          SchemaTree.change(schema, path, part -> part.withType(nullable(widen.to()))));
    } else if (isGenerated(field)) {
      throw refusal(path, "widened", "the table generates its values. Map it as it is.");
    } else if (isPartition(table, path)
        && (widen.from() == PrimitiveType.FLOAT || widen.from() == PrimitiveType.DATE)) {
      throw refusal(
          path,
          "widened",
          "its partition values would change their meaning. Use schema().overwrite(rows).");
    }
    requireUnused(table, owner, "widened");
    ObjectNode change =
        Json.NODES
            .objectNode()
            .put("fromType", widen.from().toString())
            .put("toType", widen.to().toString());
    if (owner.size() < path.size()) {
      change.put("fieldPath", String.join(".", path.subList(owner.size(), path.size())));
    }
    return table.withSchema(
        SchemaTree.change(schema, owner, widened -> appended(widened, Field.TYPE_CHANGES, change)));
  }

  private static DataType nullable(DataType type) {
    return Schemas.mapFieldsOf(type, field -> field.withNullable(true));
  }

  private static Field appended(Field field, String key, JsonNode item) {
    ArrayNode items = Json.NODES.arrayNode();
    field.metadata().getOrDefault(key, Json.NODES.arrayNode()).forEach(items::add);
    return field.withMetadata(key, items.add(item));
  }

  private static boolean isPartition(Metadata table, List<String> path) {
    return path.size() == 1 && table.isPartition(path.get(0));
  }

  private boolean isClustered(Metadata table, List<String> path) {
    List<String> physical = Layout.of(table).physicalPath(path);
    return physical != null
        && clustering.stream().anyMatch(column -> ColumnPaths.startsWith(column, physical));
  }

  /** Keeps the list of columns with statistics in step. An empty path takes one off it. */
  static Metadata withStatisticsColumns(Metadata table, UnaryOperator<List<String>> change) {
    List<List<String>> before = TableProperty.STATISTICS_COLUMNS.of(table).orElse(List.of());
    List<List<String>> after = before.stream().map(change).filter(p -> !p.isEmpty()).toList();
    if (after.equals(before)) {
      return table;
    }
    String text = after.stream().map(ColumnPaths::spell).collect(joining(","));
    return PropertyChanges.with(
        table, TableProperty.STATISTICS_COLUMNS.key(), after.isEmpty() ? null : text);
  }

  private void requireUnused(Metadata table, List<String> path, String verb) {
    Checks.of(table)
        .forEach(
            (name, sql) -> {
              if (needs(sql, table.schema(), path)) {
                throw refusal(
                    path,
                    verb,
                    "the constraint '%s' (%s) uses it. Drop the constraint first."
                        .formatted(name, sql));
              }
            });
    Field column = SchemaTree.find(table.schema(), path);
    List<Field> fields = new ArrayList<>();
    Schemas.forEachStruct(table.schema(), fields::addAll);
    for (Field field : fields) {
      boolean goesWithIt = verb.equals("dropped") && field.equals(column);
      Optional<String> sql =
          field.metadataText(RowRules.GENERATED_AS).or(() -> Constraints.invariantOf(field));
      if (!goesWithIt && sql.isPresent() && needs(sql.get(), table.schema(), path)) {
        throw refusal(
            path,
            verb,
            "the column %s is generated or held by %s, which uses it. Drop that column first."
                .formatted(field.name(), sql.get()));
      }
    }
  }

  /** SQL that we cannot parse is taken to need every column whose name occurs in it. */
  private boolean needs(String sql, StructType schema, List<String> path) {
    return parses(sql, schema)
        ? !parses(sql, SchemaTree.without(schema, path))
        : Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(ColumnPaths.last(path)) + "(?!\\w)")
            .matcher(sql)
            .find();
  }

  private boolean parses(String sql, StructType schema) {
    try {
      Sql.parse(sql, schema, zone);
      return true;
    } catch (TableException e) {
      return false;
    }
  }

  private static TableException refusal(List<String> path, String verb, String reason) {
    return INVALID_REQUEST.error(
        "The column %s cannot be %s: %s".formatted(spell(path), verb, reason));
  }
}

package dev.deltaic.internal.table.schema;

import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Work on the fields of a schema at every depth, inside arrays and maps too. */
public final class Schemas {
  private Schemas() {}

  /** Changes every field, a parent before its children. */
  public static StructType mapFields(StructType struct, UnaryOperator<Field> change) {
    return new StructType(
        struct.fields().stream()
            .map(change)
            .map(field -> field.withType(mapFieldsOf(field.type(), change)))
            .toList());
  }

  /** As {@link #mapFields}, for the structs in any type. */
  public static DataType mapFieldsOf(DataType type, UnaryOperator<Field> change) {
    if (type instanceof StructType struct) {
      return mapFields(struct, change);
    } else if (type instanceof ArrayType array) {
      return new ArrayType(mapFieldsOf(array.element(), change), array.containsNull());
    } else if (type instanceof MapType map) {
      return new MapType(
          mapFieldsOf(map.key(), change),
          mapFieldsOf(map.value(), change),
          map.valueContainsNull());
    }
    return type;
  }

  /** Visits the fields of each struct in a type, a parent before its children. */
  public static void forEachStruct(DataType type, Consumer<List<Field>> visit) {
    if (type instanceof StructType struct) {
      visit.accept(struct.fields());
      struct.fields().forEach(field -> forEachStruct(field.type(), visit));
    } else if (type instanceof ArrayType array) {
      forEachStruct(array.element(), visit);
    } else if (type instanceof MapType map) {
      forEachStruct(map.key(), visit);
      forEachStruct(map.value(), visit);
    }
  }

  /** Refuses a schema that records a type change which is not a {@link Widening}. */
  public static void checkTypeChanges(StructType schema) {
    forEachStruct(schema, fields -> fields.forEach(Schemas::checkTypeChangesOf));
  }

  private static void checkTypeChangesOf(Field field) {
    for (JsonNode change :
        field.metadata().getOrDefault(Field.TYPE_CHANGES, Json.NODES.missingNode())) {
      String from = change.path("fromType").asText();
      String to = change.path("toType").asText();
      Optional<DataType> before = SchemaJson.named(from);
      Optional<DataType> after = SchemaJson.named(to);
      boolean widens =
          before.isPresent() && after.isPresent() && Widening.allows(before.get(), after.get());
      if (!widens && !(isText(from) && isText(to))) {
        throw UNSUPPORTED.error(
            "Column '%s' was changed from %s to %s, which is not a supported widening."
                .formatted(field.name(), from, to));
      }
    }
  }

  /** Spark records changes of length and collation, which leave the stored values as they are. */
  private static boolean isText(String type) {
    return type.startsWith("string") || type.startsWith("char(") || type.startsWith("varchar(");
  }
}

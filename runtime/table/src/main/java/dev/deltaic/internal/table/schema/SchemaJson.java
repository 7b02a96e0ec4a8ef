package dev.deltaic.internal.table.schema;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.base.TableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A schema as the log's {@code schemaString} spells it. */
public final class SchemaJson {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*(\\d{1,9})\\s*,\\s*(-?\\d{1,9})\\s*\\)");

  private static final Pattern LIMITED_TEXT = Pattern.compile("(?:var)?char\\(\\d{1,9}\\)");

  /** Keeps a field's type as the log spelled it, if it holds a user-defined type. Never written. */
  private static final String USER_DEFINED = "deltaic.userDefinedType";

  /** Marks the fields inside a user-defined type, which column mapping leaves alone. */
  static final String UNMAPPED = "deltaic.unmapped";

  private SchemaJson() {}

  public static StructType parse(String text) {
    try {
      return readStruct(Json.parse(text), "", 0);
    } catch (StreamConstraintsException e) {
      throw UNSUPPORTED.error("The schema is past a limit: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw DAMAGED.error("The schema in the log is not valid JSON.", e);
    }
  }

  public static String write(StructType schema) {
    return Json.write(toJson(schema, 0));
  }

  /** The type without parts that has this name in the log. */
  static Optional<DataType> named(String name) {
    for (PrimitiveType type : PrimitiveType.values()) {
      if (type.toString().equals(name)) {
        return Optional.of(type);
      }
    }
    Matcher decimal = DECIMAL.matcher(name.equals("decimal") ? "decimal(10,0)" : name);
    if (decimal.matches()) {
      return Optional.of(
          new DecimalType(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
    }
    // Spark called void "null" before 3.2.
    return name.equals("null") ? Optional.of(PrimitiveType.VOID) : Optional.empty();
  }

  private static DataType readType(JsonNode type, String column, int depth) {
    String name = type.isObject() ? type.path("type").asText() : type.asText();
    if (name.isEmpty()) {
      throw DAMAGED.error("The schema in the log gives column '" + column + "' no type.");
    }
    return switch (name) {
      case "struct" -> readStruct(type, column + ".", deeper(depth));
      case "array" ->
          new ArrayType(
              readType(type.path("elementType"), column, deeper(depth)),
              type.path("containsNull").asBoolean(true));
      case "map" ->
          new MapType(
              readType(type.path("keyType"), column, deeper(depth)),
              readType(type.path("valueType"), column, deeper(depth)),
              type.path("valueContainsNull").asBoolean(true));
      // A user-defined type, such as Spark ML's vector, is stored as its SQL type.
      case "udt" -> unmapped(readType(type.path("sqlType"), column, deeper(depth)));
      default ->
          LIMITED_TEXT.matcher(name).matches()
              ? PrimitiveType.STRING
              : named(name).orElseThrow(() -> unknownType(column, name));
    };
  }

  private static TableException unknownType(String column, String name) {
    return UNSUPPORTED.error(
        "Column '%s' has the type '%s', which Deltaic does not support.".formatted(column, name));
  }

  private static StructType readStruct(JsonNode struct, String prefix, int depth) {
    if (!struct.path("fields").isArray()) {
      throw DAMAGED.error("The schema in the log has a struct without a list of fields.");
    }
    List<Field> fields = new ArrayList<>();
    for (JsonNode field : struct.path("fields")) {
      String name = field.path("name").textValue();
      if (name == null) {
        throw DAMAGED.error("The schema in the log has a field without a name.");
      }
      Map<String, JsonNode> metadata = new LinkedHashMap<>();
      field.path("metadata").properties().forEach(e -> metadata.put(e.getKey(), e.getValue()));
      JsonNode type = field.path("type");
      if (LIMITED_TEXT.matcher(type.asText()).matches()) {
        metadata.put(Field.DECLARED_TYPE, type);
      } else if (isUserDefined(type)) {
        metadata.put(USER_DEFINED, type);
      }
      fields.add(
          new Field(
              name,
              readType(type, prefix + name, depth),
              field.path("nullable").asBoolean(true),
              Collections.unmodifiableMap(metadata)));
    }
    return new StructType(fields);
  }

  private static DataType unmapped(DataType type) {
    JsonNode yes = Json.NODES.booleanNode(true);
    return Schemas.mapFieldsOf(type, field -> field.withMetadata(UNMAPPED, yes));
  }

  private static boolean isUserDefined(JsonNode type) {
    return type.path("type").asText().equals("udt")
        || Stream.of("elementType", "keyType", "valueType")
            .anyMatch(part -> type.has(part) && isUserDefined(type.path(part)));
  }

  private static JsonNode toJson(DataType type, int depth) {
    ObjectNode json = Json.NODES.objectNode();
    if (type instanceof StructType struct) {
      ArrayNode fields = json.put("type", "struct").putArray("fields");
      for (Field field : struct.fields()) {
        ObjectNode member = fields.addObject().put("name", field.name());
        Map<String, JsonNode> metadata = new LinkedHashMap<>(field.metadata());
        if (metadata.containsKey(UNMAPPED)) {
          throw UNSUPPORTED.error(
              "The field '%s' is part of a user-defined type, which cannot be altered. Add a new column instead."
                  .formatted(field.name()));
        }
        JsonNode spelled = metadata.remove(USER_DEFINED);
        boolean isIntact = spelled != null && readType(spelled, "", depth).equals(field.type());
        member.set("type", isIntact ? spelled : partToJson(field.type(), depth));
        member.put("nullable", field.nullable()).putObject("metadata").setAll(metadata);
      }
      return json;
    } else if (type instanceof ArrayType array) {
      json.put("type", "array").set("elementType", partToJson(array.element(), depth));
      return json.put("containsNull", array.containsNull());
    }
    MapType map = (MapType) type;
    json.put("type", "map").set("keyType", partToJson(map.key(), depth));
    json.set("valueType", partToJson(map.value(), depth));
    return json.put("valueContainsNull", map.valueContainsNull());
  }

  private static JsonNode partToJson(DataType type, int depth) {
    return type instanceof PrimitiveType || type instanceof DecimalType
        ? Json.NODES.textNode(type.toString())
        : toJson(type, deeper(depth));
  }

  private static int deeper(int depth) {
    if (depth == Limits.MAX_NESTING) {
      throw UNSUPPORTED.error(
          "The schema nests types more than " + Limits.MAX_NESTING + " levels deep.");
    }
    return depth + 1;
  }
}

package dev.deltaic.internal.table.action;

import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Shows an old version of a table under the names that its columns have in a later one. The
 * metadata that it gives is for reading files, and not for committing.
 */
public enum PresentNames {
  /** A dropped column stands in for one that was later added under its name. */
  KEEPING_DROPPED,
  /** A column that was added later is absent, whichever had its name before. */
  HIDING_DROPPED;

  public Metadata of(Metadata then, Metadata now) {
    if (now.columnMapping() == ColumnMapping.NONE
        || then.equals(now)
        || !sharePhysicalNames(then, now)) {
      return then;
    }
    Metadata mapped = then.columnMapping() == ColumnMapping.NONE ? withMapping(then) : then;
    StructType before = mapped.schema();
    StructType renamed = rename(before, now.schema());
    return mapped
        .withSchema(renamed)
        .withPartitionColumns(
            then.partitionColumns().stream()
                .map(column -> renamed.field(before.indexOf(column)).name())
                .toList());
  }

  /** If they do not, the table was replaced, and only the logical names connect the two. */
  private static boolean sharePhysicalNames(Metadata then, Metadata now) {
    return then.schema().fields().stream()
        .map(then.columnMapping()::physicalName)
        .anyMatch(byPhysicalName(now.schema())::containsKey);
  }

  private static Metadata withMapping(Metadata table) {
    Map<String, String> properties = new HashMap<>(table.configuration());
    properties.put(TableProperty.COLUMN_MAPPING_MODE.key(), "name");
    return table.withConfiguration(properties);
  }

  private DataType rename(DataType then, DataType now) {
    if (then instanceof ArrayType old && now instanceof ArrayType array) {
      return new ArrayType(rename(old.element(), array.element()), old.containsNull());
    } else if (then instanceof MapType old && now instanceof MapType map) {
      return new MapType(
          rename(old.key(), map.key()), rename(old.value(), map.value()), old.valueContainsNull());
    } else if (then instanceof StructType old && now instanceof StructType struct) {
      return rename(old, struct);
    }
    return then;
  }

  private StructType rename(StructType then, StructType now) {
    Map<String, Field> today = byPhysicalName(now);
    if (this == KEEPING_DROPPED) {
      today.keySet().removeIf(Predicate.not(byPhysicalName(then)::containsKey));
    }
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    today.values().forEach(field -> taken.add(field.name()));
    List<Field> fields = new ArrayList<>();
    for (Field field : then.fields()) {
      Field same = today.get(ColumnMapping.NAME.physicalName(field));
      fields.add(
          same == null
              ? field.withName(freeName(field.name(), taken))
              : field.withName(same.name()).withType(rename(field.type(), same.type())));
    }
    return new StructType(fields);
  }

  private static String freeName(String name, Set<String> taken) {
    return taken.add(name) ? name : freeName(name + " (dropped)", taken);
  }

  private static Map<String, Field> byPhysicalName(StructType mapped) {
    Map<String, Field> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    mapped.fields().forEach(field -> fields.put(ColumnMapping.NAME.physicalName(field), field));
    return fields;
  }
}

package dev.deltaic.internal.table.scan;

import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table's files, by the names that users know and by those in the files. Both
 * schemas have one shape, hold the partition columns, and may end in hidden columns.
 */
public record Layout(Metadata metadata, StructType logical, StructType physical) {
  public static final String CHANGE_TYPE = "_change_type";
  public static final String ROW_ID_PROPERTY = "delta.rowTracking.materializedRowIdColumnName";
  public static final String ROW_VERSION_PROPERTY =
      "delta.rowTracking.materializedRowCommitVersionColumnName";

  /** The layout of data files, with the columns that keep a tracked row's id and version. */
  public static Layout of(Metadata metadata) {
    Layout layout = visible(metadata);
    if (TableProperty.ENABLE_ROW_TRACKING.orDefault(metadata)) {
      for (String property : List.of(ROW_ID_PROPERTY, ROW_VERSION_PROPERTY)) {
        String name = metadata.configuration().get(property);
        layout = name == null ? layout : layout.plus(new Field(name, PrimitiveType.LONG, true));
      }
    }
    return layout;
  }

  /** The layout of change data files. */
  public static Layout ofChanges(Metadata metadata) {
    return visible(metadata).plus(new Field(CHANGE_TYPE, PrimitiveType.STRING, true));
  }

  private static Layout visible(Metadata metadata) {
    StructType schema = metadata.schema();
    return new Layout(metadata, schema, metadata.columnMapping().physical(schema));
  }

  private Layout plus(Field hidden) {
    return new Layout(metadata, append(logical, hidden), append(physical, hidden));
  }

  private static StructType append(StructType struct, Field last) {
    return new StructType(Stream.concat(struct.fields().stream(), Stream.of(last)).toList());
  }

  public boolean isPartition(String column) {
    return metadata.isPartition(column);
  }

  boolean isRowId(String column) {
    return column.equals(metadata.configuration().get(ROW_ID_PROPERTY));
  }

  public boolean isRowVersion(String column) {
    return column.equals(metadata.configuration().get(ROW_VERSION_PROPERTY));
  }

  boolean resolvesById() {
    return metadata.columnMapping() == ColumnMapping.ID;
  }

  /** The name in the files of one of the table's columns. */
  public String physicalName(String column) {
    return physical.field(logical.indexOf(column)).name();
  }

  /** The names in the files of a path through structs, or null if the table has no such path. */
  public @Nullable List<String> physicalPath(List<String> path) {
    List<String> names = new ArrayList<>(path.size());
    DataType known = logical;
    DataType stored = physical;
    for (String name : path) {
      int index = known instanceof StructType struct ? struct.indexOf(name) : -1;
      if (index < 0) {
        return null;
      }
      Field field = ((StructType) stored).field(index);
      names.add(field.name());
      known = ((StructType) known).field(index).type();
      stored = field.type();
    }
    return names;
  }

  /** Some of the columns, or of their nested fields, as the files name them. */
  StructType physical(StructType wanted) {
    return (StructType) rename(wanted, logical, physical);
  }

  private static DataType rename(DataType wanted, DataType known, DataType stored) {
    if (wanted instanceof StructType struct && known instanceof StructType fields) {
      List<Field> renamed = new ArrayList<>(struct.size());
      for (Field field : struct.fields()) {
        int index = fields.indexOf(field.name());
        if (index < 0) {
          // No file has this name, so it reads as null even where a dropped column lingers.
          renamed.add(new Field("\0" + field.name(), field.type(), true));
        } else {
          Field inFile = ((StructType) stored).field(index);
          renamed.add(
              inFile.withType(rename(field.type(), fields.field(index).type(), inFile.type())));
        }
      }
      return new StructType(renamed);
    } else if (wanted instanceof ArrayType array && known instanceof ArrayType list) {
      DataType element = rename(array.element(), list.element(), ((ArrayType) stored).element());
      return new ArrayType(element, list.containsNull());
    } else if (wanted instanceof MapType map && known instanceof MapType pairs) {
      return new MapType(
          rename(map.key(), pairs.key(), ((MapType) stored).key()),
          rename(map.value(), pairs.value(), ((MapType) stored).value()),
          pairs.valueContainsNull());
    }
    return wanted;
  }
}

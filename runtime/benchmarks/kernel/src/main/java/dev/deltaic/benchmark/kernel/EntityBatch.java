package dev.deltaic.benchmark.kernel;

import static java.util.Objects.requireNonNull;

import dev.deltaic.benchmark.Orders;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Shows a list of entities to Kernel as columns, with no copy. */
record EntityBatch(List<Property> columns, List<?> entities) implements ColumnarBatch {
  @Override
  public StructType getSchema() {
    return Property.schema(columns);
  }

  @Override
  public ColumnVector getColumnVector(int ordinal) {
    return new Values(columns.get(ordinal), entities);
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int ordinal) {
    List<Property> rest = new ArrayList<>(columns);
    rest.remove(ordinal);
    return new EntityBatch(rest, entities);
  }

  @Override
  public int getSize() {
    return entities.size();
  }

  private record Values(Property property, List<?> owners) implements ColumnVector {
    @Override
    public DataType getDataType() {
      return property.field().getDataType();
    }

    @Override
    public int getSize() {
      return owners.size();
    }

    @Override
    public boolean isNullAt(int row) {
      return property.longGetter() == null && property.doubleGetter() == null && get(row) == null;
    }

    @Override
    public boolean getBoolean(int row) {
      return (Boolean) get(row);
    }

    @Override
    public int getInt(int row) {
      return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
      if (property.longGetter() != null) {
        return property.longGetter().applyAsLong(owners.get(row));
      }
      Object value = get(row);
      if (value instanceof LocalDate date) {
        return date.toEpochDay();
      }
      return value instanceof Instant time ? Orders.micros(time) : ((Number) value).longValue();
    }

    @Override
    public double getDouble(int row) {
      return requireNonNull(property.doubleGetter()).applyAsDouble(owners.get(row));
    }

    @Override
    public String getString(int row) {
      return get(row).toString();
    }

    /** Kernel takes the digits as they are, whatever their scale. */
    @Override
    public BigDecimal getDecimal(int row) {
      return ((BigDecimal) get(row)).setScale(((DecimalType) getDataType()).getScale());
    }

    @Override
    public ArrayValue getArray(int row) {
      return new Elements(part(0, (List<?>) get(row)));
    }

    @Override
    public MapValue getMap(int row) {
      Map<?, ?> map = (Map<?, ?>) get(row);
      return new Entries(
          part(0, Arrays.asList(map.keySet().toArray())),
          part(1, Arrays.asList(map.values().toArray())));
    }

    /** Structs occur only as the elements of lists, which are their own owners. */
    @Override
    public ColumnVector getChild(int ordinal) {
      return part(ordinal, owners);
    }

    @Override
    public void close() {}

    private Object get(int row) {
      return property.getter().apply(owners.get(row));
    }

    private ColumnVector part(int ordinal, List<?> values) {
      return new Values(property.parts().get(ordinal), values);
    }
  }

  private record Elements(ColumnVector getElements) implements ArrayValue {
    @Override
    public int getSize() {
      return getElements.getSize();
    }
  }

  private record Entries(ColumnVector getKeys, ColumnVector getValues) implements MapValue {
    @Override
    public int getSize() {
      return getKeys.getSize();
    }
  }
}

package dev.deltaic.internal.binding;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;

import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.StructVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Objects with properties, as structs. A whole row is one too.
 *
 * @param slots by the name of the Java property
 */
record CompositeCodec(
    String column,
    Class<?> javaType,
    StructType type,
    Mapper<Object> mapper,
    Map<String, Slot> slots)
    implements ValueCodec {

  @Override
  public ValueReader<Object> reader(Vector vector) {
    RowReader<Object> objects = objectReader((StructVector) vector);
    return new ValueReader<>(column, vector) {
      @Override
      public @Nullable Object get(int row) {
        return isNull(row) ? null : read(objects, row);
      }
    };
  }

  @Override
  public ValueWriter<Object> writer(Vector vector) {
    StructVector structs = (StructVector) vector;
    RowWriter<Object> objects = objectWriter(structs);
    return new ValueWriter<>() {
      @Override
      public void add(@Nullable Object value) {
        if (value == null) {
          structs.appendNull();
        } else {
          write(objects, value);
          structs.endRow();
        }
      }
    };
  }

  RowReader<Object> objectReader(StructVector structs) {
    Claims claims = new Claims();
    RowReader<Object> reader =
        mapper.reader(
            new PropertyReaders() {
              @Override
              @SuppressWarnings("unchecked") // The mapper and the codec come from one property.
              public <V> ValueReader<V> get(String property) {
                return (ValueReader<V>) claims.take(property).reader(structs);
              }
            });
    claims.checkAllTaken();
    return reader;
  }

  RowWriter<Object> objectWriter(StructVector structs) {
    Claims claims = new Claims();
    RowWriter<Object> writer =
        mapper.writer(
            new PropertyWriters() {
              @Override
              @SuppressWarnings("unchecked") // The mapper and the codec come from one property.
              public <V> ValueWriter<V> get(String property) {
                return (ValueWriter<V>) claims.take(property).writer(structs);
              }
            });
    claims.checkAllTaken();
    return writer;
  }

  /** The objects of all rows. A failure is worded with what {@code describe} says of its row. */
  @SuppressWarnings("unchecked") // The caller names the mapper's type.
  <T> List<T> readAll(Batch batch, IntFunction<String> describe) {
    RowReader<Object> reader;
    try {
      reader = objectReader(batch.asStruct());
    } catch (ValueException e) {
      throw e.during("read " + javaType.getSimpleName());
    }
    Object[] objects = new Object[batch.size()];
    int row = 0;
    try {
      for (; row < objects.length; row++) {
        objects[row] = read(reader, row);
      }
    } catch (ValueException e) {
      throw e.during("read " + describe.apply(row));
    }
    return (List<T>) Arrays.asList(objects);
  }

  Object read(RowReader<Object> objects, int row) {
    try {
      return objects.read(row);
    } catch (Exception e) {
      throw e instanceof ValueException known ? known : new ValueException(javaType, e);
    }
  }

  void write(RowWriter<Object> objects, Object value) {
    try {
      objects.write(value);
    } catch (Exception e) {
      throw e instanceof ValueException known ? known : new ValueException(javaType, e);
    }
  }

  /** The positions of the struct's fields that these properties use. */
  List<Integer> fieldIndexes() {
    List<Integer> indexes = new ArrayList<>();
    for (Slot slot : slots.values()) {
      if (slot.codec() instanceof EmbeddedCodec embedded) {
        indexes.addAll(embedded.members().fieldIndexes());
      } else if (slot.index() != Slot.ABSENT) {
        indexes.add(slot.index());
      }
    }
    return indexes;
  }

  /** Holds a mapper to the class's properties, in case it was generated for an earlier version. */
  private final class Claims {
    private final Map<String, Slot> free = new HashMap<>(slots);

    Slot take(String property) {
      Slot slot = free.remove(property);
      if (slot == null) {
        throw stale(property);
      }
      return slot;
    }

    void checkAllTaken() {
      if (!free.isEmpty()) {
        throw stale(String.join(", ", free.keySet()));
      }
    }

    private TableException stale(String property) {
      return INVALID_REQUEST.error(
          "The code generated for %s disagrees with the class about %s. Make a clean build."
              .formatted(javaType.getName(), property));
    }
  }
}

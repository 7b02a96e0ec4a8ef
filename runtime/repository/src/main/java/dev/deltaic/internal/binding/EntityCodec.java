package dev.deltaic.internal.binding;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_VALUE;
import static dev.deltaic.internal.table.base.TableException.Kind.SCHEMA_MISMATCH;

import dev.deltaic.internal.table.expression.ColumnRef;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.expression.Literal;
import dev.deltaic.internal.table.scan.Projection;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.StructVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves one entity to and from the columns of one table schema. It is immutable. */
public final class EntityCodec<T> {
  private final Class<T> type;
  private final CompositeCodec row;
  private final KeyCodec keys;
  private final List<String> readProblems;
  private final List<String> missingColumns;
  private final List<String> writeProblems;

  private EntityCodec(Binding<T> binding, StructType tableSchema) {
    Differences differences = new Differences(binding.model().external());
    type = binding.type();
    row =
        new SchemaMatcher(binding, differences)
            .struct(binding.model().mapping().row(), tableSchema, List.of());
    keys = new KeyCodec(binding, row);
    readProblems = List.copyOf(differences.readProblems);
    missingColumns = List.copyOf(differences.missingColumns);
    writeProblems = List.copyOf(differences.writeProblems);
  }

  /** The schema of the table that we would create. */
  public static StructType schemaOf(Binding<?> binding) {
    return DeltaTypes.structOf(binding.model().mapping().row());
  }

  public static <T> EntityCodec<T> of(Binding<T> binding, StructType tableSchema) {
    return new EntityCodec<>(binding, tableSchema);
  }

  /** What stops both reading and writing. The three lists of differences do not overlap. */
  public List<String> readProblems() {
    return readProblems;
  }

  /** The columns that the table lacks, which read as null, or has under a former name. */
  public List<String> missingColumns() {
    return missingColumns;
  }

  /** What else stops writing: the columns that are narrower than their fields. */
  public List<String> writeProblems() {
    return writeProblems;
  }

  /**
   * The part of the table's schema that is mapped, with the table's names, order and types. Missing
   * columns are left out, and narrow ones are widened as they are decoded.
   */
  public StructType columns() {
    return row.type();
  }

  /** A batch of {@link #columns}. Nulls stay nulls, whether or not the table allows them. */
  public Batch encode(List<? extends T> entities) {
    return encode(entities.iterator(), entities.size());
  }

  /** As {@link #encode(List)}. Each entity is read in full before the next is asked for. */
  public Batch encode(Iterator<? extends T> entities, int expectedSize) {
    if (!readProblems.isEmpty() || !missingColumns.isEmpty() || !writeProblems.isEmpty()) {
      throw mismatch(List.of(readProblems, missingColumns, writeProblems));
    }
    StructVector rows = (StructVector) Vector.create(row.type(), expectedSize);
    RowWriter<Object> writer = row.objectWriter(rows);
    while (entities.hasNext()) {
      T entity = entities.next();
      if (entity == null) {
        throw INVALID_VALUE.error("Cannot write null in place of " + type.getSimpleName() + ".");
      }
      try {
        row.write(writer, entity);
      } catch (ValueException e) {
        throw e.during("write " + keys.describe(entity));
      }
      rows.endRow();
    }
    return Batch.of(rows);
  }

  /** The entities in a batch of {@link #columns}. */
  public List<T> decode(Batch batch) {
    if (!readProblems.isEmpty()) {
      throw mismatch(List.of(readProblems));
    }
    return row.readAll(batch, index -> keys.describe(batch, index));
  }

  /** The key's columns, in the order of the {@code @Id} fields. */
  public StructType keyColumns() {
    return keys.columns();
  }

  /**
   * A batch of {@link #keyColumns}. A composite key is a record or a list of its parts. A key that
   * is too large for an old version's narrower column is left out, as no row can have it.
   */
  public Batch encodeKeys(List<?> ids) {
    return keys.encode(ids);
  }

  /** The entity's key, or a list of its parts. It is for messages, and too slow for every row. */
  public Object keyOf(T entity) {
    return keys.of(entity);
  }

  /** The column of a path of Java property names. */
  public ColumnRef column(List<String> propertyPath) {
    return columnSlot(propertyPath).column();
  }

  /** Whether a property reads as null. An embedded value does when all of its columns are. */
  public Expression isNull(List<String> propertyPath) {
    if (propertyPath.isEmpty()) {
      return Expressions.FALSE;
    }
    Slot slot = slot(propertyPath);
    return slot.codec() instanceof EmbeddedCodec embedded && embedded.alwaysPresent()
        ? isNull(propertyPath.subList(0, propertyPath.size() - 1))
        : allNull(slot);
  }

  private static Expression allNull(Slot slot) {
    return slot.codec() instanceof EmbeddedCodec embedded
        ? Expressions.and(
            embedded.members().slots().values().stream().map(EntityCodec::allNull).toList())
        : Expressions.isNull(slot.column());
  }

  /** A query's argument, as it would be stored in the property's column. */
  public Literal literal(List<String> propertyPath, @Nullable Object value) {
    Slot slot = columnSlot(propertyPath);
    try {
      return QueryArguments.of(String.join(".", slot.path()), slot.codec(), value);
    } catch (ValueException e) {
      throw e.during("compare with " + slot.property());
    }
  }

  /** Turns a vector of the type of {@link #column} into the property's Java values. */
  public Function<Vector, List<@Nullable Object>> valueDecoder(List<String> propertyPath) {
    Slot slot = columnSlot(propertyPath);
    return vector -> {
      List<@Nullable Object> values = new ArrayList<>(vector.size());
      try {
        ValueReader<?> reader = slot.codec().reader(vector);
        for (int index = 0; index < vector.size(); index++) {
          values.add(reader.get(index));
        }
      } catch (ValueException e) {
        throw e.during("read " + slot.property());
      }
      return values;
    };
  }

  /** Reads one property alone, which may be a nested or an embedded value. */
  public Decoder<?> decoder(List<String> propertyPath) {
    Slot slot = slot(propertyPath);
    if (slot.codec() instanceof EmbeddedCodec embedded) {
      return new EmbeddedValues(slot, embedded.members(), isNull(propertyPath)).decoder();
    }
    return new Decoder<>(
        Projection.covering(List.of(slot.column())),
        valueDecoder(propertyPath).compose(slot.column()::evaluate));
  }

  private Slot columnSlot(List<String> propertyPath) {
    Slot slot = slot(propertyPath);
    if (slot.codec() instanceof EmbeddedCodec embedded) {
      throw INVALID_REQUEST.error(
          "%s is embedded, and has no column of its own. Use one of its properties: %s."
              .formatted(slot.property(), String.join(", ", embedded.members().slots().keySet())));
    }
    return slot;
  }

  private Slot slot(List<String> propertyPath) {
    Slot slot = null;
    ValueCodec owner = row;
    for (String name : propertyPath) {
      ValueCodec members = owner instanceof EmbeddedCodec embedded ? embedded.members() : owner;
      slot = members instanceof CompositeCodec struct ? struct.slots().get(name) : null;
      if (slot == null) {
        break;
      }
      owner = slot.codec();
    }
    if (slot == null) {
      throw INVALID_REQUEST.error(
          "%s has no property %s.".formatted(type.getSimpleName(), String.join(".", propertyPath)));
    }
    return slot;
  }

  private RuntimeException mismatch(List<List<String>> problems) {
    Stream<String> all = problems.stream().flatMap(List::stream);
    return SCHEMA_MISMATCH.error(String.join("\n", all.toList()));
  }
}

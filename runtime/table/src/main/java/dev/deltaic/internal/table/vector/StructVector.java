package dev.deltaic.internal.table.vector;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Structs, variants or map entries, as one vector per field. Every field has a slot for every row,
 * and is null where the struct is, whatever the field's own nullability.
 */
public final class StructVector extends Vector {
  private final List<Vector> fields;

  public StructVector(DataType type, List<Vector> fields, boolean @Nullable [] nulls, int size) {
    super(type, nulls, size);
    this.fields = fields;
  }

  static StructVector empty(DataType type, StructType layout, int capacity) {
    List<Vector> fields = layout.fields().stream().map(f -> create(f.type(), capacity)).toList();
    return new StructVector(type, fields, null, 0);
  }

  public List<Vector> fields() {
    return fields;
  }

  public Vector field(int index) {
    return fields.get(index);
  }

  /** Ends a row, after one value was appended to each field. */
  public void endRow() {
    size++;
  }

  @Override
  public void spellAhead() {
    fields.forEach(Vector::spellAhead);
  }

  @Override
  public long bytes() {
    return fields.stream().mapToLong(Vector::bytes).sum();
  }

  @Override
  Object box(int row) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    fields.forEach(field -> values.add(field.get(row)));
    return values;
  }

  @Override
  void appendBoxed(Object value) {
    List<?> values = (List<?>) value;
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).append(values.get(i));
    }
    endRow();
  }

  @Override
  void appendBlank() {
    fields.forEach(Vector::appendNull);
    endRow();
  }

  @Override
  void copyRange(Vector source, int from, int to) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendRange(((StructVector) source).field(i), from, to);
    }
  }

  @Override
  Vector gather(int[] rows, boolean @Nullable [] nulls) {
    List<Vector> taken = fields.stream().map(field -> field.take(rows)).toList();
    return new StructVector(type(), taken, nulls, rows.length);
  }
}

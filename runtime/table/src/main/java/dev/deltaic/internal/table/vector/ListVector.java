package dev.deltaic.internal.table.vector;

import dev.deltaic.internal.table.schema.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arrays, or maps as arrays of key and value structs. Row {@code r} is the elements from {@code
 * offsets[r]} to {@code offsets[r + 1]}; offsets start at 0, and a null row has no elements.
 */
public final class ListVector extends Vector {
  private final Vector elements;
  private int[] offsets;

  public ListVector(
      DataType type, int[] offsets, Vector elements, boolean @Nullable [] nulls, int size) {
    super(type, nulls, size);
    this.offsets = offsets;
    this.elements = elements;
  }

  public int[] offsets() {
    return offsets;
  }

  public Vector elements() {
    return elements;
  }

  /** Ends a row, which holds the elements appended since the last one. */
  public void endRow() {
    reserve(1);
    offsets[++size] = elements.size();
  }

  @Override
  public void spellAhead() {
    elements.spellAhead();
  }

  @Override
  public long bytes() {
    return 4L * size + elements.bytes();
  }

  @Override
  Object box(int row) {
    List<@Nullable Object> values = new ArrayList<>(offsets[row + 1] - offsets[row]);
    for (int i = offsets[row]; i < offsets[row + 1]; i++) {
      values.add(elements.get(i));
    }
    return values;
  }

  @Override
  void appendBoxed(Object value) {
    ((List<?>) value).forEach(elements::append);
    endRow();
  }

  @Override
  void appendBlank() {
    endRow();
  }

  @Override
  void copyRange(Vector source, int from, int to) {
    ListVector lists = (ListVector) source;
    reserve(to - from);
    int shift = elements.size() - lists.offsets[from];
    for (int row = from; row < to; row++) {
      offsets[size + 1 + row - from] = lists.offsets[row + 1] + shift;
    }
    elements.appendRange(lists.elements, lists.offsets[from], lists.offsets[to]);
  }

  @Override
  Vector gather(int[] rows, boolean @Nullable [] nulls) {
    int[] starts = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      starts[i + 1] = starts[i] + offsets[rows[i] + 1] - offsets[rows[i]];
    }
    int[] taken = new int[starts[rows.length]];
    for (int i = 0; i < rows.length; i++) {
      for (int at = starts[i]; at < starts[i + 1]; at++) {
        taken[at] = offsets[rows[i]] + at - starts[i];
      }
    }
    return new ListVector(type(), starts, elements.take(taken), nulls, rows.length);
  }

  private void reserve(int more) {
    if (size + more >= offsets.length) {
      offsets = Arrays.copyOf(offsets, grown(offsets.length, size + more + 1));
    }
  }
}

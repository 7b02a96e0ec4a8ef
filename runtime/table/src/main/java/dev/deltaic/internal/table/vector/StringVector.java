package dev.deltaic.internal.table.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaic.internal.table.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Text, which has no unpaired surrogates. Rows from one dictionary entry share their string. */
public final class StringVector extends ObjectVector<String> {
  private record Measure(int rows, long bytes) {}

  /** Kept, as measuring visits every string and each stage of a write asks. */
  private @Nullable Measure measure;

  private @Nullable Spellings spelled;

  public StringVector(@Nullable String[] values, boolean @Nullable [] nulls, int size) {
    super(PrimitiveType.STRING, values, nulls, size);
  }

  @Override
  public boolean sameValue(int row, Vector other, int otherRow) {
    return value(row).equals(((StringVector) other).value(otherRow));
  }

  @Override
  public void spellAhead() {
    spelled = utf8();
  }

  public Spellings utf8() {
    return spelled != null ? spelled : new Spellings(values(), size, text -> text.getBytes(UTF_8));
  }

  @Override
  public long bytes() {
    Measure last = measure;
    if (last == null || last.rows != size) {
      @Nullable String[] values = values();
      long bytes = 4L * size;
      for (int row = 0; row < size; row++) {
        String value = values[row];
        bytes += value == null ? 0 : 40 + value.length();
      }
      last = new Measure(size, bytes);
      measure = last;
    }
    return last.bytes + (spelled == null ? 0 : spelled.bytes());
  }

  @Override
  void appendBoxed(Object value) {
    add((String) value);
  }

  @Override
  Vector gather(int[] rows, boolean @Nullable [] nulls) {
    // Stored through an Object[], each string would be fetched from memory to check its class.
    @Nullable String[] values = values();
    @Nullable String[] taken = new String[rows.length];
    for (int i = 0; i < rows.length; i++) {
      taken[i] = values[rows[i]];
    }
    return new StringVector(taken, nulls, rows.length);
  }
}

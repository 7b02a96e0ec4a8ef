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

  private final @Nullable String @Nullable [] dictionary;

  public StringVector(@Nullable String[] values, boolean @Nullable [] nulls, int size) {
    this(values, nulls, size, null);
  }

  /** A full vector. If there is a dictionary, each value is one of its very objects. */
  public StringVector(
      @Nullable String[] values,
      boolean @Nullable [] nulls,
      int size,
      @Nullable String @Nullable [] dictionary) {
    super(PrimitiveType.STRING, values, nulls, size);
    this.dictionary = dictionary;
  }

  /** Whether equal rows are known to share one string, whose hash is then worked out once. */
  public boolean sharesStrings() {
    return dictionary != null;
  }

  /** For each row that is not null, whether its equality with a text is as {@code wanted}. */
  @SuppressWarnings("ReferenceEquality") // Comparing identities takes no branch to mispredict.
  public boolean[] testEquality(String text, boolean wanted) {
    @Nullable String[] values = values();
    boolean[] results = new boolean[size];
    String only = onlyObjectEqualTo(text);
    if (only == null) {
      for (int row = 0; row < results.length; row++) {
        results[row] = text.equals(values[row]) == wanted;
      }
    } else {
      for (int row = 0; row < results.length; row++) {
        results[row] = (values[row] == only) == wanted;
      }
    }
    return results;
  }

  /** The one object that a row equal to the text can hold, if a small dictionary tells. */
  private @Nullable String onlyObjectEqualTo(String text) {
    if (dictionary == null || dictionary.length > size) {
      return null;
    }
    String found = text;
    int matches = 0;
    for (String entry : dictionary) {
      if (text.equals(entry)) {
        found = entry;
        matches++;
      }
    }
    return matches <= 1 ? found : null;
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
        bytes += value == null ? 0 : 40 + bytesOf(value);
      }
      last = new Measure(size, bytes);
      measure = last;
    }
    return last.bytes + (spelled == null ? 0 : spelled.bytes());
  }

  /** Text outside Latin-1 takes two bytes a character. One from its middle mostly tells. */
  private static long bytesOf(String text) {
    int length = text.length();
    return length > 0 && text.charAt(length / 2) > 0xFF ? 2L * length : length;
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

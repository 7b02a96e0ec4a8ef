package dev.deltaic.benchmark;

import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that were appended last, kept for the next run. */
public final class ShapeInput {
  private @Nullable Shape<?, ?> shape;
  private List<?> rows = List.of();

  /** The rows with numbers below a count. */
  public List<?> first(Shape<?, ?> wanted, int count) {
    if (!wanted.equals(shape) || rows.size() != count) {
      forget();
      shape = wanted;
      rows = wanted.rows(LongStream.range(0, count).parallel(), 0);
      // Ages the input now, so that no timed run pays for copying it to the old generation.
      System.gc();
    }
    return rows;
  }

  void forget() {
    rows = List.of();
  }
}

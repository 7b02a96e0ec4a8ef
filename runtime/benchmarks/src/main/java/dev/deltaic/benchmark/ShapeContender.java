package dev.deltaic.benchmark;

import dev.deltaic.benchmark.Contender.NotOffered;
import java.nio.file.Path;

/** A {@link Contender}'s calls for tables of any shape. Digests are those of {@link Checksums}. */
public interface ShapeContender {
  /** Appends the rows with numbers below a count, creating the table if need be. */
  long append(Path table, Shape<?, ?> shape, int rows);

  default Timed<Long> scan(Path table, Shape<?, ?> shape) {
    throw new NotOffered();
  }

  default Timed<Digest> findById(Path table, Shape<?, ?> shape, long number) {
    throw new NotOffered();
  }

  default long upsert(Path table, Shape<?, ?> shape, long[] numbers, int revision) {
    throw new NotOffered();
  }

  Digest contents(Path table, Shape<?, ?> shape);
}

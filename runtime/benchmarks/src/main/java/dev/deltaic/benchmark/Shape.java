package dev.deltaic.benchmark;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * A kind of table that users have. Its rows are numbered, and {@code shapes.py} makes the same ones
 * under the same name.
 *
 * @param share the large table has this many times fewer rows than the main one
 * @param key of the row with a number
 */
public record Shape<T, K>(
    String name, String title, int share, Class<T> entity, Rows<T> rows, LongFunction<K> key) {

  /** Makes a row from its number. Each revision has another value. */
  public interface Rows<T> {
    T of(long number, int revision);
  }

  public List<T> rows(LongStream numbers, int revision) {
    return numbers.mapToObj(number -> rows.of(number, revision)).toList();
  }

  Digest digest(long number, int revision) {
    return Checksums.of(rows.of(number, revision));
  }
}

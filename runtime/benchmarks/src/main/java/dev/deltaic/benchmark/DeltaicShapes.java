package dev.deltaic.benchmark;

import dev.deltaic.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deltaic on tables of any shape. It keeps the repository and the input that it used last. */
@SuppressWarnings("unchecked") // What is kept is used only with the shape that made it.
final class DeltaicShapes implements ShapeContender {

  private record Input(Shape<?, ?> shape, List<?> rows) {}

  private final LastLake last;
  private @Nullable Input input;

  DeltaicShapes(LastLake last) {
    this.last = last;
  }

  @Override
  public long append(Path table, Shape<?, ?> shape, int rows) {
    if (input == null || !input.shape().equals(shape) || input.rows().size() != rows) {
      input = null;
      input = new Input(shape, rows(shape, LongStream.range(0, rows).parallel(), 0));
      // Ages the input now, so that no timed run pays for copying it to the old generation.
      System.gc();
    }
    List<?> all = input.rows();
    last.close();
    if (Files.exists(table)) {
      var unused = repository(table, shape).version();
    }
    return Timed.nanos(() -> repository(table, shape).appendAll(all));
  }

  @Override
  public Timed<Long> scan(Path table, Shape<?, ?> shape) {
    // The appends are over, and their input would make each full collection slow.
    input = null;
    Repository<Object, Object> repository = repository(table, shape);
    return Timed.of(() -> Tally.of(repository.stream()));
  }

  @Override
  public Timed<Digest> findById(Path table, Shape<?, ?> shape, long number) {
    Repository<Object, Object> repository = repository(table, shape);
    Object key = shape.key().apply(number);
    return Timed.of(() -> repository.findById(key)).map(found -> digest(found.stream()));
  }

  @Override
  public long upsert(Path table, Shape<?, ?> shape, long[] numbers, int revision) {
    Repository<Object, Object> repository = repository(table, shape);
    List<?> rows = rows(shape, Arrays.stream(numbers), revision);
    return rows.size() == 1
        ? Timed.nanos(() -> repository.upsert(rows.get(0)))
        : Timed.nanos(() -> repository.upsertAll(rows));
  }

  @Override
  public Digest contents(Path table, Shape<?, ?> shape) {
    last.close();
    try (Stream<?> all = repository(table, shape).stream()) {
      return digest(all);
    }
  }

  private Repository<Object, Object> repository(Path table, Shape<?, ?> shape) {
    return last.keep(
        table,
        Repository.class,
        lake -> (Repository<Object, Object>) shape.repository().apply(lake));
  }

  private static List<?> rows(Shape<?, ?> shape, LongStream numbers, int revision) {
    return numbers.mapToObj(number -> shape.rows().of(number, revision)).toList();
  }

  private static Digest digest(Stream<?> rows) {
    return rows.map(Checksums::of).reduce(Digest.EMPTY, Digest::plus);
  }
}

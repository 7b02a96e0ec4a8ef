package dev.deltaic.benchmark;

import static java.util.Objects.requireNonNull;

import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Deltaic on tables of any shape. It keeps the repository and the input that it used last. */
@SuppressWarnings("unchecked") // What is kept is used only with the shape that made it.
final class DeltaicShapes implements ShapeContender {

  private static final Map<Class<?>, Function<Lakehouse, Repository<?, ?>>> GENERATED =
      Map.of(
          Order.class, OrderRepository::new,
          Shapes.UuidOrder.class, UuidOrderRepository::new,
          Shapes.OrderLine.class, OrderLineRepository::new,
          Shapes.Sale.class, SaleRepository::new,
          Wide.class, WideRepository::new,
          Shapes.Article.class, ArticleRepository::new,
          Shapes.Basket.class, BasketRepository::new,
          MutableOrder.class, MutableOrderRepository::new,
          Shapes.Payment.class, PaymentRepository::new);

  private final LastLake last;
  private final ShapeInput input = new ShapeInput();

  DeltaicShapes(LastLake last) {
    this.last = last;
  }

  @Override
  public long append(Path table, Shape<?, ?> shape, int rows) {
    List<?> all = input.first(shape, rows);
    last.close();
    if (Files.exists(table)) {
      var unused = repository(table, shape).version();
    }
    return Timed.nanos(() -> repository(table, shape).appendAll(all));
  }

  @Override
  public Timed<Long> scan(Path table, Shape<?, ?> shape) {
    // The appends are over, and their input would make each full collection slow.
    input.forget();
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
    List<?> rows = shape.rows(Arrays.stream(numbers), revision);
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
        table, Repository.class, lake -> (Repository<Object, Object>) open(lake, shape));
  }

  private static Repository<?, ?> open(Lakehouse lake, Shape<?, ?> shape) {
    return shape.equals(Shapes.RUN_TIME)
        ? lake.repository(shape.entity(), Long.class)
        : requireNonNull(GENERATED.get(shape.entity())).apply(lake);
  }

  private static Digest digest(Stream<?> rows) {
    return rows.map(Checksums::of).reduce(Digest.EMPTY, Digest::plus);
  }
}

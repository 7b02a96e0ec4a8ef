package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Operation.oursOnly;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The basic operations on each of the {@link Shapes}, small and large, and the {@link Floors}. */
final class ShapesSuite implements Suite {
  private static final List<String> STEPS = List.of("append", "scan", "find", "upsert-1k");

  @Override
  public List<Operation> operations() {
    List<Operation> all = new ArrayList<>();
    for (Shape<?, ?> shape : Shapes.ALL) {
      for (boolean isLarge : List.of(false, true)) {
        ShapeTable table = new ShapeTable(shape, isLarge, fixture(shape, isLarge));
        all.add(cell(table, "append", "append", table::append));
        if (isLarge && table.fixture() == null && !isOursOnly(table)) {
          all.add(cell(table, "file-size", "file size (MB)", table::fileSize));
        }
        all.add(cell(table, "scan", "scan", table::scan));
        all.add(cell(table, "find", "find by id", table::findById));
        all.add(cell(table, "upsert-1k", "upsert 1,000", work -> table.upsert(work, 1000, 8)));
        if (!isLarge && shape.equals(Shapes.UUID_KEYS)) {
          all.add(cell(table, "create", "create the table", table::create));
        }
        if (isLarge && List.of(Shapes.SEQUENTIAL, Shapes.UUID_KEYS).contains(shape)) {
          all.add(cell(table, "upsert-1", "upsert 1 row", work -> table.upsert(work, 1, 200)));
        }
      }
    }
    all.addAll(Floors.operations());
    return all;
  }

  @Override
  public List<Comparison> comparisons() {
    List<Comparison> all = new ArrayList<>();
    for (String step : List.of("find", "upsert-1")) {
      all.add(toSequential("UUID to sequential keys", Shapes.UUID_KEYS, step).atMost(3));
    }
    for (String step : STEPS) {
      all.add(toSequential("Run-time to generated binding", Shapes.RUN_TIME, step).atMost(1.2));
    }
    all.add(Comparison.of("Scan to its floor", "sequential-large-scan", "floor-read"));
    all.add(Comparison.of("Append to its floor", "sequential-large-append", "floor-write"));
    all.add(
        Comparison.of(
            "Small append to 365 partitions to its floor",
            "partitions-small-append",
            "floor-partitions"));
    return all;
  }

  @Override
  public List<String> headlines() {
    return Shapes.ALL.stream().map(shape -> shape.name() + "-large-scan").toList();
  }

  @Override
  public Set<Entrant> entrants() {
    return EnumSet.allOf(Entrant.class);
  }

  @Override
  public boolean times(Entrant peer, Operation operation) {
    return operation.isRival(peer);
  }

  @Override
  public Duration budget() {
    return Duration.ofMillis(250);
  }

  private static Operation cell(
      ShapeTable table, String step, String what, Operation.Measure measure) {
    Shape<?, ?> shape = table.shape();
    String name = table.name() + "-" + step;
    String title = shape.title() + (table.isLarge() ? ", large: " : ", small: ") + what;
    if (isOursOnly(table)) {
      return oursOnly(name, title, measure);
    }
    boolean readsSparks = shape.equals(Shapes.SPARK) && List.of("scan", "find").contains(step);
    double target = step.equals("file-size") ? 1 : readsSparks ? 1.5 : 2;
    return Operation.race(name, title, target, measure)
        .on(table.fixture())
        .against(peers(shape, step));
  }

  /** The peers' times on the large table of orders are in {@link OrdersSuite}. */
  private static boolean isOursOnly(ShapeTable table) {
    return table.shape().equals(Shapes.RUN_TIME)
        || (table.shape().equals(Shapes.SEQUENTIAL) && table.isLarge());
  }

  /** Those that can be the fastest, as their times on orders show. */
  private static Entrant[] peers(Shape<?, ?> shape, String step) {
    if (List.of("append", "create").contains(step)) {
      return new Entrant[] {Entrant.KERNEL, Entrant.DELTA_RS};
    }
    // This delta-rs fails with a type error on merging into Spark's files, or into maps.
    boolean needsSpark =
        step.startsWith("upsert") && List.of(Shapes.SPARK, Shapes.NESTED).contains(shape);
    return new Entrant[] {needsSpark ? Entrant.SPARK : Entrant.DELTA_RS};
  }

  private static @Nullable Fixture fixture(Shape<?, ?> shape, boolean isLarge) {
    if (!shape.equals(Shapes.SPARK)) {
      return null;
    }
    return isLarge ? Fixture.SPARK_LARGE : Fixture.SPARK_SMALL;
  }

  private static Comparison toSequential(String title, Shape<?, ?> shape, String step) {
    return Comparison.of(
        title + ": " + step, shape.name() + "-large-" + step, "sequential-large-" + step);
  }
}

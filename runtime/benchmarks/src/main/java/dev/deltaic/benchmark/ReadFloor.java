package dev.deltaic.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltaic.benchmark.Order.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * The work that a read cannot avoid, done on all cores: it reads and decompresses pages and
 * allocates objects, but decodes nothing.
 *
 * @param objects makes the objects of a row, and shares those that a dictionary would
 * @param every one row in so many is returned
 */
record ReadFloor(Predicate<String> columns, LongFunction<Object> objects, int every) {
  private static final LocalDate DATE = LocalDate.ofEpochDay(20_000);
  private static final byte[] NOTE = ("note " + Long.MAX_VALUE).getBytes(ISO_8859_1);

  static final ReadFloor ORDERS = new ReadFloor(column -> true, ReadFloor::order, 1);
  static final ReadFloor FILTER = new ReadFloor(column -> true, ReadFloor::order, 100);
  static final ReadFloor PROJECTION =
      new ReadFloor(List.of("id", "quantity")::contains, n -> new DeltaicContender.Line(n, 1), 1);
  static final ReadFloor ORDER_LINES =
      new ReadFloor(
          column -> true,
          n -> new Shapes.OrderLine(n, 1, "product", 1, BigDecimal.valueOf(n, 2)),
          1);
  static final ReadFloor BASKETS = new ReadFloor(column -> true, ReadFloor::basket, 1);

  /** What a new process must do for its first row, given a small file and no log to read. */
  public static void main(String[] arguments) throws IOException {
    StoredGroup.in(Path.of(arguments[0])).get(0).read(column -> true, (page, length) -> {});
    FirstRow.print(order(0));
  }

  static double inNewProcess(Workload work, Path table) throws Exception {
    Path file = table.resolve(DeltaLog.liveFiles(table).iterator().next());
    List<String> command = FirstRow.command(ReadFloor.class, file);
    return work.sampler.coldMedianMillis(9, () -> Workload.checked(FirstRow.time(command), 0L));
  }

  double time(Workload work, Path table) throws Exception {
    List<StoredGroup> groups = StoredGroup.allOf(table);
    return work.sampler.settledMedianMillis(
        100,
        () ->
            Workload.checked(
                Timed.of(() -> groups.parallelStream().mapToLong(this::read).sum()),
                groups.stream().mapToLong(group -> group.rows() / every).sum()));
  }

  private long read(StoredGroup group) {
    group.read(columns, (page, length) -> {});
    Tally tally = new Tally();
    for (long n = 0, count = group.rows() / every; n < count; n++) {
      tally.accept(objects.apply(n));
    }
    return tally.count();
  }

  private static Order order(long n) {
    String note = n % 10 < 3 ? new String(NOTE, ISO_8859_1) : null;
    BigDecimal price = BigDecimal.valueOf(n, 2);
    return new Order(n, n, "product", Status.NEW, 1, price, DATE, Instant.ofEpochSecond(n), note);
  }

  private static Shapes.Basket basket(long n) {
    int size = (int) (n % 5);
    List<Shapes.Basket.Item> items = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      items.add(new Shapes.Basket.Item("product", i));
    }
    Map<String, Long> totals = new LinkedHashMap<>();
    totals.put("net", n);
    totals.put("tax", n % 1000);
    return new Shapes.Basket(n, 0, items, totals);
  }
}

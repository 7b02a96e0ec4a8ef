package dev.deltaic.benchmark.kernel;

import static dev.deltaic.benchmark.kernel.OrderBatch.CUSTOMER_ID;
import static dev.deltaic.benchmark.kernel.OrderBatch.ID;
import static dev.deltaic.benchmark.kernel.OrderBatch.PRODUCT;
import static dev.deltaic.benchmark.kernel.OrderBatch.QUANTITY;
import static dev.deltaic.benchmark.kernel.OrderBatch.STATUS;

import dev.deltaic.benchmark.Contender;
import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.FirstRow;
import dev.deltaic.benchmark.Order;
import dev.deltaic.benchmark.Order.Status;
import dev.deltaic.benchmark.Orders;
import dev.deltaic.benchmark.ShapeContender;
import dev.deltaic.benchmark.Tally;
import dev.deltaic.benchmark.Timed;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.And;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ObjIntConsumer;
import org.apache.hadoop.conf.Configuration;

/** Delta Kernel with its default engine, taking and giving the same objects as Deltaic. */
public final class KernelContender implements Contender {
  private interface RowTest {
    boolean passes(ColumnarBatch batch, int row);
  }

  private interface RowValue {
    long of(ColumnarBatch batch, int row);
  }

  private record Ranked(long rank, Order order) {}

  private final Engine engine = DefaultEngine.create(new Configuration());
  private final Map<Path, KernelTable> tables = new HashMap<>();
  private final ShapeContender shapes = new KernelShapes(engine);

  /** Prints the first row of a table. */
  public static void main(String[] arguments) {
    FirstRow.print(new KernelContender().table(Path.of(arguments[0])).first());
  }

  @Override
  public long append(Path table, int rows) {
    return append(table, Orders.first(rows));
  }

  @Override
  public long appendOne(Path table, long id) {
    return append(table, List.of(Orders.of(id, 0)));
  }

  @Override
  public int mostCommitsInARow() {
    return 100;
  }

  @Override
  public Timed<Long> scan(Path table) {
    return Timed.of(() -> table(table).read(Optional.empty(), KernelContender::tally))
        .map(counts -> counts.stream().mapToLong(Long::longValue).sum());
  }

  @Override
  public Timed<Digest> filter(Path table, long customerIdBelow) {
    return select(
        table,
        compare("customer_id", "<", Literal.ofLong(customerIdBelow)),
        (batch, row) -> batch.getColumnVector(CUSTOMER_ID).getLong(row) < customerIdBelow);
  }

  @Override
  public Timed<Digest> findById(Path table, long id) {
    return select(
        table, compare("id", "=", Literal.ofLong(id)), (batch, row) -> id(batch, row) == id);
  }

  @Override
  public Timed<Digest> quantityByProduct(Path table) {
    return Timed.of(
            () -> {
              Map<String, LongSummaryStatistics> groups = new HashMap<>();
              for (Map<String, LongSummaryStatistics> part :
                  table(table).read(PRODUCT, QUANTITY, KernelContender::group)) {
                part.forEach(
                    (product, total) ->
                        groups
                            .computeIfAbsent(product, key -> new LongSummaryStatistics())
                            .combine(total));
              }
              return groups;
            })
        .map(
            groups ->
                groups.entrySet().stream()
                    .map(
                        e ->
                            Digest.ofGroup(
                                e.getKey(), e.getValue().getSum(), e.getValue().getCount()))
                    .reduce(Digest.EMPTY, Digest::plus));
  }

  @Override
  public Timed<Long> quantityOf(Path table, Status status) {
    return sum(
            table,
            STATUS,
            (batch, row) ->
                batch.getColumnVector(0).getString(row).equals(status.name())
                    ? batch.getColumnVector(1).getInt(row)
                    : 0)
        .map(Digest::checksum);
  }

  @Override
  public Timed<Digest> top(Path table, int count) {
    return highest(
        table,
        Optional.empty(),
        count,
        (batch, row) -> (batch.getColumnVector(CUSTOMER_ID).getLong(row) << 32) + id(batch, row));
  }

  @Override
  public Timed<Digest> idsAndQuantities(Path table) {
    return sum(
        table,
        ID,
        (batch, row) -> Digest.ofLine(id(batch, row), batch.getColumnVector(1).getInt(row)));
  }

  @Override
  public Timed<Digest> page(Path table, int first, int size) {
    return highest(
        table,
        Optional.of(compare("id", ">=", Literal.ofLong(first))),
        size,
        (batch, row) -> id(batch, row) >= first ? Long.MAX_VALUE - id(batch, row) : -1);
  }

  @Override
  public Timed<Digest> finder(Path table, String product, int quantityAbove) {
    return select(
        table,
        new And(
            compare("product", "=", Literal.ofString(product)),
            compare("quantity", ">", Literal.ofInt(quantityAbove))),
        (batch, row) ->
            batch.getColumnVector(QUANTITY).getInt(row) > quantityAbove
                && batch.getColumnVector(PRODUCT).getString(row).equals(product));
  }

  @Override
  public Timed<Long> countAt(Path table, long version) {
    return Timed.of(() -> new KernelTable(engine, table).count(version));
  }

  @Override
  public Timed<Digest> poll(Path table) {
    return Timed.of(() -> table(table).readNew(batches -> matches(batches, (batch, row) -> true)))
        .map(KernelContender::digest);
  }

  @Override
  public Digest contents(Path table) {
    return digest(
        table(table).read(Optional.empty(), batches -> matches(batches, (batch, row) -> true)));
  }

  @Override
  public Timed<Digest> listFiles(Path table) {
    return Timed.of(() -> new KernelTable(engine, table).listFiles());
  }

  @Override
  public List<String> firstRowCommand(Path table) {
    return FirstRow.command(KernelContender.class, table);
  }

  @Override
  public ShapeContender shapes() {
    return shapes;
  }

  @Override
  public void close() {}

  private long append(Path table, List<Order> input) {
    List<Property> columns = Property.columnsOf(Order.class);
    return Timed.nanos(() -> table(table).append(columns, input));
  }

  private KernelTable table(Path path) {
    return tables.computeIfAbsent(path, key -> new KernelTable(engine, path));
  }

  private Timed<Digest> select(Path table, Predicate filter, RowTest test) {
    return Timed.of(() -> table(table).read(Optional.of(filter), batches -> matches(batches, test)))
        .map(KernelContender::digest);
  }

  /** Sums over the batches of one column and the quantity. */
  private Timed<Digest> sum(Path table, int column, RowValue value) {
    return Timed.of(
            () ->
                table(table)
                    .read(
                        column,
                        QUANTITY,
                        batches -> {
                          LongSummaryStatistics total = new LongSummaryStatistics();
                          forEachRow(batches, (batch, row) -> total.accept(value.of(batch, row)));
                          return new Digest(total.getCount(), total.getSum());
                        }))
        .map(parts -> parts.stream().reduce(Digest.EMPTY, Digest::plus));
  }

  /** The orders of the highest ranks, of those whose rank is not negative. */
  private Timed<Digest> highest(Path table, Optional<Predicate> filter, int count, RowValue rank) {
    return Timed.of(
            () ->
                table(table).read(filter, batches -> highest(batches, count, rank)).stream()
                    .flatMap(Queue::stream)
                    .sorted(Comparator.comparingLong(Ranked::rank).reversed())
                    .limit(count)
                    .map(Ranked::order)
                    .toList())
        .map(Digest::inOrder);
  }

  private static Queue<Ranked> highest(
      Iterator<ColumnarBatch> batches, int count, RowValue ranking) {
    Queue<Ranked> best = new PriorityQueue<>(Comparator.comparingLong(Ranked::rank));
    forEachRow(
        batches,
        (batch, row) -> {
          long rank = ranking.of(batch, row);
          if (rank > (best.size() < count ? -1 : best.element().rank())) {
            best.add(new Ranked(rank, OrderBatch.read(batch, row)));
            if (best.size() > count) {
              best.remove();
            }
          }
        });
    return best;
  }

  private static Map<String, LongSummaryStatistics> group(Iterator<ColumnarBatch> batches) {
    Map<String, LongSummaryStatistics> groups = new HashMap<>();
    forEachRow(
        batches,
        (batch, row) ->
            groups
                .computeIfAbsent(
                    batch.getColumnVector(0).getString(row), key -> new LongSummaryStatistics())
                .accept(batch.getColumnVector(1).getInt(row)));
    return groups;
  }

  private static List<Order> matches(Iterator<ColumnarBatch> batches, RowTest test) {
    List<Order> matches = new ArrayList<>();
    forEachRow(
        batches,
        (batch, row) -> {
          if (test.passes(batch, row)) {
            matches.add(OrderBatch.read(batch, row));
          }
        });
    return matches;
  }

  private static long tally(Iterator<ColumnarBatch> batches) {
    Tally tally = new Tally();
    forEachRow(batches, (batch, row) -> tally.accept(OrderBatch.read(batch, row)));
    return tally.count();
  }

  private static void forEachRow(
      Iterator<ColumnarBatch> batches, ObjIntConsumer<ColumnarBatch> action) {
    while (batches.hasNext()) {
      ColumnarBatch batch = batches.next();
      for (int row = 0; row < batch.getSize(); row++) {
        action.accept(batch, row);
      }
    }
  }

  private static long id(ColumnarBatch batch, int row) {
    return batch.getColumnVector(ID).getLong(row);
  }

  private static Predicate compare(String column, String comparison, Literal value) {
    return new Predicate(comparison, new Column(column), value);
  }

  private static Digest digest(List<List<Order>> parts) {
    return Digest.of(parts.parallelStream().flatMap(List::stream));
  }
}

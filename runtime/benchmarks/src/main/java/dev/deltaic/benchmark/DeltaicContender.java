package dev.deltaic.benchmark;

import static java.util.Objects.requireNonNull;

import dev.deltaic.Aggregate;
import dev.deltaic.Change;
import dev.deltaic.Follower;
import dev.deltaic.Lakehouse;
import dev.deltaic.PageRequest;
import dev.deltaic.Position;
import dev.deltaic.Query;
import dev.deltaic.Results;
import dev.deltaic.benchmark.Order.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;

/** Deltaic, through the generated repository with default settings. */
public final class DeltaicContender implements Contender {

  /** The projection that is timed. */
  public record Line(long id, int quantity) {}

  private static final BigDecimal CENT = new BigDecimal("0.01");

  private final Function<Path, Lakehouse> lakeOfTable;
  private final LastLake last;
  private final DeltaicShapes shapes;

  public DeltaicContender() {
    this(DeltaicContender::open);
  }

  private DeltaicContender(Function<Path, Lakehouse> lakeOfTable) {
    this.lakeOfTable = lakeOfTable;
    this.last = new LastLake(lakeOfTable);
    this.shapes = new DeltaicShapes(last);
  }

  /** Prints the first row of a table. */
  public static void main(String[] arguments) {
    try (Lakehouse lake = open(Path.of(arguments[0]));
        Stream<Order> orders = new OrderRepository(lake).stream()) {
      FirstRow.print(orders.findFirst().orElseThrow());
    }
  }

  @Override
  public long append(Path table, int rows) {
    List<Order> input = Orders.first(rows);
    close();
    return Timed.nanos(() -> orders(table).appendAll(input));
  }

  /** A table that exists keeps its protocol, so the same entity serves. */
  @Override
  public long appendWithoutDeletionVectors(Path table, int rows) {
    try {
      DeltaLog.create(table, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return append(table, rows);
  }

  @Override
  public long appendOne(Path table, long id) {
    OrderRepository orders = orders(table);
    Order order = Orders.of(id, 0);
    return Timed.nanos(() -> orders.append(order));
  }

  @Override
  public Timed<Long> scan(Path table) {
    OrderRepository orders = orders(table);
    return Timed.of(() -> Tally.of(orders.stream()));
  }

  @Override
  public Timed<Digest> filter(Path table, long customerIdBelow) {
    OrderRepository orders = orders(table);
    return Timed.of(() -> orders.where(Order_.customerId.lt(customerIdBelow)).list())
        .map(found -> Digest.of(found.stream()));
  }

  @Override
  public Timed<Digest> findById(Path table, long id) {
    OrderRepository orders = orders(table);
    return Timed.of(() -> orders.findById(id)).map(found -> Digest.of(found.stream()));
  }

  @Override
  public Timed<Digest> quantityByProduct(Path table) {
    OrderRepository orders = orders(table);
    Aggregate<Order, Long> sum = Order_.quantity.sum();
    Aggregate<Order, Long> count = Aggregate.count();
    return Timed.of(() -> orders.query().groupBy(Order_.product).aggregate(sum, count))
        .map(
            groups ->
                groups.stream()
                    .map(
                        group ->
                            Digest.ofGroup(
                                requireNonNull(group.get(Order_.product)),
                                requireNonNull(group.get(sum)),
                                requireNonNull(group.get(count))))
                    .reduce(Digest.EMPTY, Digest::plus));
  }

  @Override
  public Timed<Long> quantityOf(Path table, Status status) {
    OrderRepository orders = orders(table);
    return Timed.of(
        () -> orders.where(Order_.status.eq(status)).aggregate(Order_.quantity.sum()).orElse(0L));
  }

  @Override
  public Timed<Digest> top(Path table, int count) {
    OrderRepository orders = orders(table);
    return Timed.of(
            () ->
                orders
                    .query()
                    .orderBy(Order_.customerId.desc(), Order_.id.desc())
                    .limit(count)
                    .list())
        .map(Digest::inOrder);
  }

  @Override
  public Timed<Digest> idsAndQuantities(Path table) {
    OrderRepository orders = orders(table);
    Timed<Long> count = Timed.of(() -> Tally.of(orders.query().select(Line.class).stream()));
    // As for the peers, the checksum is not timed.
    try (Stream<Line> lines = orders.query().select(Line.class).stream()) {
      long sum = lines.mapToLong(line -> Digest.ofLine(line.id(), line.quantity())).sum();
      return count.map(rows -> new Digest(rows, sum));
    }
  }

  @Override
  public Timed<Digest> page(Path table, int first, int size) {
    Query<Order> byId = orders(table).query().orderBy(Order_.id.asc());
    Results<Long> ids = byId.select(Order_.id);
    PageRequest request =
        last.keep(
            table,
            PageRequest.class,
            lake -> PageRequest.of(size, ids.page(PageRequest.first(first)).nextToken()));
    return Timed.of(() -> byId.page(request).items()).map(Digest::inOrder);
  }

  @Override
  public Timed<Digest> finder(Path table, String product, int quantityAbove) {
    OrderFinders finders =
        last.keep(table, OrderFinders.class, lake -> lake.repository(OrderFinders.class));
    return Timed.of(() -> finders.findByProductAndQuantityGreaterThan(product, quantityAbove))
        .map(found -> Digest.of(found.stream()));
  }

  @Override
  public Timed<Long> countAt(Path table, long version) {
    close();
    return Timed.of(() -> orders(table).asOfVersion(version).count());
  }

  @Override
  public Timed<Digest> poll(Path table) {
    OrderRepository orders = orders(table);
    Follower<Order> appends =
        last.keep(table, Follower.class, lake -> orders.followAppends(Position.beginning()));
    return Timed.of(() -> appends.poll(1000).items()).map(found -> Digest.of(found.stream()));
  }

  @Override
  public Digest contents(Path table) {
    try (Lakehouse lake = lakeOfTable.apply(table);
        Stream<Order> all = new OrderRepository(lake).stream()) {
      return Digest.of(all);
    }
  }

  @Override
  public long upsert(Path table, long[] ids, int revision) {
    OrderRepository orders = orders(table);
    List<Order> input = Orders.of(ids, revision);
    return input.size() == 1
        ? Timed.nanos(() -> orders.upsert(input.get(0)))
        : Timed.nanos(() -> orders.upsertAll(input));
  }

  @Override
  public long upsertEach(Path table, long[] ids, int revision, int threads) {
    OrderRepository orders = orders(table);
    List<Order> input = Orders.of(ids, revision);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      return Timed.nanos(
          () ->
              input.stream()
                  .map(order -> CompletableFuture.runAsync(() -> orders.upsert(order), pool))
                  .toList()
                  .forEach(CompletableFuture::join));
    } finally {
      pool.shutdown();
    }
  }

  @Override
  public long raisePrices(Path table, long from, long to) {
    OrderRepository orders = orders(table);
    return Timed.nanos(
        () -> orders.updateWhere(Order_.customerId.between(from, to), DeltaicContender::dearer));
  }

  @Override
  public long raisePrice(Path table, long id) {
    OrderRepository orders = orders(table);
    return Timed.nanos(
        () -> orders.transaction(tx -> tx.update(dearer(tx.findById(id).orElseThrow()))));
  }

  @Override
  public long delete(Path table, long from, long to) {
    OrderRepository orders = orders(table);
    return Timed.nanos(() -> orders.deleteWhere(Order_.customerId.between(from, to)));
  }

  @Override
  public long replace(Path table, long from, long to, long[] ids, int revision) {
    OrderRepository orders = orders(table);
    List<Order> input = Orders.of(ids, revision);
    return Timed.nanos(() -> orders.replaceWhere(Order_.customerId.between(from, to), input));
  }

  @Override
  public long merge(Path table, long[] ids, int revision) {
    OrderRepository orders = orders(table);
    List<Order> input = Orders.of(ids, revision);
    return Timed.nanos(
        () ->
            orders
                .merge(input)
                .whenMatched((stored, given) -> given.status() == Status.CANCELLED)
                .delete()
                .whenMatched((stored, given) -> given.quantity() > 50)
                .update()
                .whenNotMatched()
                .insert()
                .execute());
  }

  @Override
  public Timed<Digest> revisions(Path table, long id) {
    close();
    return Timed.of(() -> orders(table).revisions(id)).map(DeltaicContender::digest);
  }

  @Override
  public Timed<Digest> diff(Path table, long from, long to) {
    close();
    return Timed.of(() -> orders(table).diff(from, to).toList()).map(DeltaicContender::digest);
  }

  @Override
  public long restore(Path table, long version) {
    close();
    return Timed.nanos(() -> orders(table).restore(version));
  }

  @Override
  public long compact(Path table) {
    close();
    return Timed.nanos(() -> orders(table).maintenance().optimize().execute());
  }

  @Override
  public long zOrder(Path table, long fileSize) {
    close();
    return Timed.nanos(
        () ->
            orders(table)
                .maintenance()
                .optimize()
                .targetFileSize(fileSize)
                .zOrderBy(Order_.customerId, Order_.quantity)
                .execute());
  }

  @Override
  public long vacuum(Path table) {
    close();
    return Timed.nanos(
        () ->
            orders(table)
                .maintenance()
                .vacuum()
                .retain(Duration.ZERO)
                .allowShortRetention()
                .execute());
  }

  @Override
  public Timed<Digest> changes(Path table, long from, long to) {
    close();
    return Timed.of(() -> orders(table).changes(from, to).toList()).map(DeltaicContender::digest);
  }

  @Override
  public Timed<Long> history(Path table) {
    close();
    return Timed.of(() -> orders(table).history()).map(commits -> (long) commits.size());
  }

  @Override
  public Timed<Digest> listFiles(Path table) {
    close();
    return Timed.of(() -> last.of(table).table(Order.TABLE).detail())
        .map(detail -> new Digest(detail.numFiles(), detail.sizeInBytes()));
  }

  @Override
  public List<String> firstRowCommand(Path table) {
    return FirstRow.command(DeltaicContender.class, table);
  }

  @Override
  public Timed<Long> firstRow(Path table) {
    close();
    return Timed.of(() -> orders(table).query().limit(1).list().get(0).id());
  }

  @Override
  public Timed<Long> scanAnew(Path table) {
    close();
    return Timed.of(() -> Tally.of(orders(table).stream()));
  }

  @Override
  public List<String> commandLine() {
    Path launcher = Build.target("runtime/cli").resolve("deltaic");
    return List.of("env", "JAVA_HOME=" + System.getProperty("java.home"), launcher.toString());
  }

  @Override
  public Contender in(Store store) {
    return new DeltaicContender(
        table -> Lakehouse.open(store.uri(requireNonNull(table.getParent()))));
  }

  @Override
  public ShapeContender shapes() {
    return shapes;
  }

  @Override
  public void close() {
    last.close();
  }

  private OrderRepository orders(Path table) {
    return last.keep(table, OrderRepository.class, OrderRepository::new);
  }

  private static Digest digest(List<Change<Order>> changes) {
    return Digest.of(changes.stream().map(Change::row));
  }

  private static Order dearer(Order order) {
    return new Order(
        order.id(),
        order.customerId(),
        order.product(),
        order.status(),
        order.quantity(),
        order.unitPrice().add(CENT),
        order.orderDate(),
        order.createdAt(),
        order.note());
  }

  static Lakehouse open(Path table) {
    return Lakehouse.open(requireNonNull(table.getParent()));
  }
}

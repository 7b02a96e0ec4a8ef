package dev.deltaic.benchmark.spark;

import static dev.deltaic.benchmark.spark.SparkOrders.CHECKSUM;
import static dev.deltaic.benchmark.spark.SparkOrders.SCHEMA;
import static dev.deltaic.benchmark.spark.SparkOrders.row;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.sum;

import dev.deltaic.benchmark.Contender;
import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.Order;
import dev.deltaic.benchmark.Order.Status;
import dev.deltaic.benchmark.Orders;
import dev.deltaic.benchmark.ShapeContender;
import dev.deltaic.benchmark.Timed;
import io.delta.tables.DeltaMergeBuilder;
import io.delta.tables.DeltaTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Spark in local mode, with deletion vectors on and its input cached before the timing starts. It
 * keeps its cached logs where a new handle is asked for, as clearing them would only slow it down.
 */
public final class SparkContender implements Contender {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final String DELETION_VECTORS =
      "spark.databricks.delta.properties.defaults.enableDeletionVectors";
  private static final String FILE_SIZE = "spark.databricks.delta.optimize.maxFileSize";

  private final Set<String> followed = new HashSet<>();
  private final Map<Integer, Dataset<Row>> inputs = new HashMap<>();
  private final SparkSession spark =
      SparkSession.builder()
          .master("local[" + CORES + "]")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.shuffle.partitions", CORES)
          .config("spark.sql.datetime.java8API.enabled", true)
          .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
          .config(
              "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
          // The default of 50 is meant for a cluster.
          .config("spark.databricks.delta.snapshotPartitions", CORES)
          .config(DELETION_VECTORS, true)
          .config("spark.sql.sources.parallelPartitionDiscovery.parallelism", CORES)
          .config("spark.databricks.delta.retentionDurationCheck.enabled", false)
          .config("spark.databricks.delta.vacuum.parallelDelete.enabled", true)
          .getOrCreate();

  /**
   * Takes pairs of a path and a number of orders, and writes them with Delta's default features.
   */
  public static void main(String[] arguments) {
    try (SparkContender writer = new SparkContender()) {
      writer.spark.conf().unset(DELETION_VECTORS);
      for (int i = 0; i < arguments.length; i += 2) {
        writer.append(Path.of(arguments[i]), Integer.parseInt(arguments[i + 1]));
      }
    }
  }

  @Override
  public long append(Path table, int rows) {
    return append(table, inputs.computeIfAbsent(rows, this::firstOrders));
  }

  @Override
  public long appendOne(Path table, long id) {
    return append(table, orders(new long[] {id}, 0));
  }

  @Override
  public int mostCommitsInARow() {
    return 30;
  }

  /** The sink that drops its rows reports nothing, so they are counted afterwards. */
  @Override
  public Timed<Long> scan(Path table) {
    long nanos = Timed.nanos(() -> drop(read(table)));
    return new Timed<>(nanos, read(table).count());
  }

  @Override
  public Timed<Digest> filter(Path table, long customerIdBelow) {
    return select(table, col("customer_id").lt(customerIdBelow));
  }

  @Override
  public Timed<Digest> findById(Path table, long id) {
    return select(table, col("id").equalTo(id));
  }

  @Override
  public Timed<Digest> quantityByProduct(Path table) {
    return Timed.of(
            () -> read(table).groupBy("product").agg(sum("quantity"), count("*")).collectAsList())
        .map(
            rows ->
                rows.stream()
                    .map(row -> Digest.ofGroup(row.getString(0), row.getLong(1), row.getLong(2)))
                    .reduce(Digest.EMPTY, Digest::plus));
  }

  @Override
  public Timed<Long> quantityOf(Path table, Status status) {
    return Timed.of(
        () ->
            read(table)
                .where(col("status").equalTo(status.name()))
                .agg(sum("quantity"))
                .first()
                .getLong(0));
  }

  @Override
  public Timed<Digest> top(Path table, int count) {
    return collect(
            () -> read(table).orderBy(col("customer_id").desc(), col("id").desc()).limit(count))
        .map(Digest::inOrder);
  }

  @Override
  public Timed<Digest> idsAndQuantities(Path table) {
    long nanos = Timed.nanos(() -> drop(read(table).select("id", "quantity")));
    return new Timed<>(nanos, digest(table, "(id % 1024 + 1) * quantity"));
  }

  @Override
  public Timed<Digest> page(Path table, int first, int size) {
    return collect(() -> read(table).where(col("id").geq(first)).orderBy("id").limit(size))
        .map(Digest::inOrder);
  }

  @Override
  public Timed<Digest> finder(Path table, String product, int quantityAbove) {
    return select(table, col("product").equalTo(product).and(col("quantity").gt(quantityAbove)));
  }

  @Override
  public Timed<Long> countAt(Path table, long version) {
    return Timed.of(() -> read(table, version).count());
  }

  /** Reading the new files is quicker than a batch of Structured Streaming. */
  @Override
  public Timed<Digest> poll(Path table) {
    return digest(
        () ->
            spark
                .read()
                .schema(SCHEMA)
                .parquet(
                    Stream.of(read(table).inputFiles())
                        .filter(followed::add)
                        .toArray(String[]::new)));
  }

  @Override
  public Digest contents(Path table) {
    return digest(table, CHECKSUM);
  }

  @Override
  public long upsert(Path table, long[] ids, int revision) {
    return upsert(table, orders(ids, revision));
  }

  long upsert(Path table, Dataset<Row> rows) {
    DeltaTable target = handle(table);
    return write(
        rows,
        input ->
            byId(target, input).whenMatched().updateAll().whenNotMatched().insertAll().execute());
  }

  @Override
  public long raisePrices(Path table, long from, long to) {
    return raise(table, col("customer_id").between(from, to));
  }

  @Override
  public long raisePrice(Path table, long id) {
    return raise(table, col("id").equalTo(id));
  }

  @Override
  public long delete(Path table, long from, long to) {
    DeltaTable target = handle(table);
    return Timed.nanos(() -> target.delete(col("customer_id").between(from, to)));
  }

  @Override
  public long replace(Path table, long from, long to, long[] ids, int revision) {
    return write(
        orders(ids, revision),
        input ->
            input
                .write()
                .format("delta")
                .mode("overwrite")
                .option("replaceWhere", "customer_id >= " + from + " and customer_id <= " + to)
                .save(table.toString()));
  }

  @Override
  public long merge(Path table, long[] ids, int revision) {
    DeltaTable target = handle(table);
    return write(
        orders(ids, revision),
        input ->
            byId(target, input)
                .whenMatched("s.status = 'CANCELLED'")
                .delete()
                .whenMatched("s.quantity > 50")
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .execute());
  }

  @Override
  public Timed<Digest> changes(Path table, long from, long to) {
    return digest(() -> newRows(table, feed(from).option("endingVersion", to)));
  }

  @Override
  public Timed<Digest> revisions(Path table, long id) {
    return digest(() -> newRows(table, feed(1)).where(col("id").equalTo(id)));
  }

  @Override
  public Timed<Digest> diff(Path table, long from, long to) {
    return digest(
        () ->
            read(table, to)
                .as("new")
                .join(
                    read(table, from).as("old").hint("shuffle_hash"),
                    expr("new.id = old.id"),
                    "full")
                .where("not struct(new.*) <=> struct(old.*)")
                .select("new.*"));
  }

  @Override
  public long restore(Path table, long version) {
    return Timed.nanos(() -> handle(table).restoreToVersion(version));
  }

  @Override
  public long compact(Path table) {
    return Timed.nanos(() -> handle(table).optimize().executeCompaction());
  }

  @Override
  public long zOrder(Path table, long fileSize) {
    spark.conf().set(FILE_SIZE, fileSize);
    try {
      return Timed.nanos(() -> handle(table).optimize().executeZOrderBy("customer_id", "quantity"));
    } finally {
      spark.conf().unset(FILE_SIZE);
    }
  }

  @Override
  public long vacuum(Path table) {
    return Timed.nanos(() -> handle(table).vacuum(0));
  }

  @Override
  public ShapeContender shapes() {
    return new SparkShapes(this);
  }

  @Override
  public void close() {
    spark.stop();
  }

  Dataset<Row> first(int count, MapFunction<Long, Row> rows, StructType schema) {
    return spark.range(0, count, 1, CORES).map(rows, Encoders.row(schema));
  }

  Dataset<Row> frame(List<Row> rows, StructType schema) {
    return spark.createDataFrame(rows, schema);
  }

  private Dataset<Row> firstOrders(int count) {
    return cached(first(count, id -> row(Orders.of(id, 0)), SCHEMA));
  }

  private Dataset<Row> orders(long[] ids, int revision) {
    return frame(Orders.of(ids, revision).stream().map(SparkOrders::row).toList(), SCHEMA);
  }

  Dataset<Row> read(Path table) {
    return spark.read().format("delta").load(table.toString());
  }

  private Dataset<Row> read(Path table, long version) {
    return spark.read().format("delta").option("versionAsOf", version).load(table.toString());
  }

  private DataFrameReader feed(long from) {
    return spark
        .read()
        .format("delta")
        .option("readChangeFeed", true)
        .option("startingVersion", from);
  }

  private DeltaTable handle(Path table) {
    return DeltaTable.forPath(spark, table.toString());
  }

  private Timed<Digest> select(Path table, Column condition) {
    return digest(() -> read(table).where(condition));
  }

  private Digest digest(Path table, String checksum) {
    Row total = read(table).agg(count("*"), sum(expr(checksum))).first();
    return new Digest(total.getLong(0), total.getLong(1));
  }

  private long raise(Path table, Column condition) {
    DeltaTable target = handle(table);
    return Timed.nanos(
        () -> target.update(condition, Map.of("unit_price", expr("unit_price + 0.01"))));
  }

  private static long write(Dataset<Row> rows, Consumer<Dataset<Row>> write) {
    Dataset<Row> input = cached(rows);
    long nanos = Timed.nanos(() -> write.accept(input));
    input.unpersist(true);
    return nanos;
  }

  private static DeltaMergeBuilder byId(DeltaTable target, Dataset<Row> input) {
    return target.as("t").merge(input.as("s"), "t.id = s.id");
  }

  private static Dataset<Row> newRows(Path table, DataFrameReader feed) {
    return feed.load(table.toString()).where("_change_type != 'update_preimage'");
  }

  private static Timed<Digest> digest(Supplier<Dataset<Row>> query) {
    return collect(query).map(orders -> Digest.of(orders.stream()));
  }

  private static Timed<List<Order>> collect(Supplier<Dataset<Row>> query) {
    return Timed.of(() -> query.get().collectAsList())
        .map(rows -> rows.stream().map(SparkOrders::order).toList());
  }

  private static void drop(Dataset<Row> rows) {
    rows.write().format("noop").mode("overwrite").save();
  }

  static long append(Path table, Dataset<Row> input) {
    return Timed.nanos(() -> input.write().format("delta").mode("append").save(table.toString()));
  }

  private static Dataset<Row> cached(Dataset<Row> rows) {
    rows.cache().count();
    return rows;
  }
}

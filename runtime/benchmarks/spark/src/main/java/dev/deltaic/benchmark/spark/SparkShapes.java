package dev.deltaic.benchmark.spark;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import dev.deltaic.benchmark.Checksums;
import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.Shape;
import dev.deltaic.benchmark.ShapeContender;
import dev.deltaic.benchmark.Shapes;
import dev.deltaic.benchmark.Shapes.Basket;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Spark on the shapes that delta-rs cannot merge into: baskets, and its own table of orders. */
record SparkShapes(SparkContender spark) implements ShapeContender {
  private static final StructType BASKETS =
      StructType.fromDDL(
          "id long, revision int, items array<struct<product: string, quantity: int>>,"
              + " totals map<string, long>");

  /** Only of baskets, as the table of orders is a fixture. */
  @Override
  public long append(Path table, Shape<?, ?> shape, int rows) {
    return SparkContender.append(table, spark.first(rows, n -> row(Basket.of(n, 0)), BASKETS));
  }

  @Override
  public long upsert(Path table, Shape<?, ?> shape, long[] numbers, int revision) {
    if (!shape.equals(Shapes.NESTED)) {
      return spark.upsert(table, numbers, revision);
    }
    List<Row> rows = Arrays.stream(numbers).mapToObj(n -> row(Basket.of(n, revision))).toList();
    return spark.upsert(table, spark.frame(rows, BASKETS));
  }

  @Override
  public Digest contents(Path table, Shape<?, ?> shape) {
    boolean isNested = shape.equals(Shapes.NESTED);
    MapFunction<Row, Long> checksum =
        row -> Checksums.of(isNested ? basket(row) : SparkOrders.order(row)).checksum();
    Row total =
        spark.read(table).map(checksum, Encoders.LONG()).agg(count("*"), sum("value")).first();
    return new Digest(total.getLong(0), total.getLong(1));
  }

  private static Row row(Basket basket) {
    return RowFactory.create(
        basket.id(),
        basket.revision(),
        basket.items().stream().map(i -> RowFactory.create(i.product(), i.quantity())).toArray(),
        CollectionConverters.asScala(basket.totals()));
  }

  private static Basket basket(Row row) {
    List<Basket.Item> items =
        row.<Row>getList(2).stream()
            .map(i -> new Basket.Item(i.getString(0), i.getInt(1)))
            .toList();
    return new Basket(row.getLong(0), row.getInt(1), items, row.getJavaMap(3));
  }
}

package dev.deltaic.benchmark.spark;

import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.Order;
import dev.deltaic.benchmark.Order.Status;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Orders in Spark's terms. */
final class SparkOrders {
  static final StructType SCHEMA =
      StructType.fromDDL(
          "id long, customer_id long, product string, status string, quantity int,"
              + " unit_price decimal(18,2), order_date date, created_at timestamp, note string");

  /** {@link Digest#of(Order)} in SQL, which is far quicker than turning rows into orders. */
  static final String CHECKSUM =
      """
      (id + 3 * customer_id + 5 * (1 + bigint(substr(product, 9)))
        + 7 * (array_position(array('NEW', 'PAID', 'SHIPPED', 'DELIVERED', 'CANCELLED'), status) - 1)
        + 11 * quantity + 13 * bigint(unit_price * 100) + 17 * unix_date(order_date)
        + 19 * (unix_micros(created_at) % 1000003)
        + 23 * coalesce(1 + bigint(substr(note, 6)) % 1000003, 0)) % 1000003 * (id % 1009 + 1)
      """;

  private SparkOrders() {}

  static Row row(Order order) {
    return RowFactory.create(
        order.id(),
        order.customerId(),
        order.product(),
        order.status().name(),
        order.quantity(),
        order.unitPrice(),
        order.orderDate(),
        order.createdAt(),
        order.note());
  }

  static Order order(Row row) {
    return new Order(
        row.getLong(0),
        row.getLong(1),
        row.getString(2),
        Status.valueOf(row.getString(3)),
        row.getInt(4),
        row.getDecimal(5),
        row.getLocalDate(6),
        row.getInstant(7),
        row.getString(8));
  }
}

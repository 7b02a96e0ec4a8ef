package dev.deltaic.benchmark.kernel;

import dev.deltaic.benchmark.Order;
import dev.deltaic.benchmark.Order.Status;
import dev.deltaic.benchmark.Orders;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import java.time.LocalDate;

/** Reads orders from Kernel's columns. */
final class OrderBatch {
  static final int ID = 0;
  static final int CUSTOMER_ID = 1;
  static final int PRODUCT = 2;
  static final int STATUS = 3;
  static final int QUANTITY = 4;
  private static final int UNIT_PRICE = 5;
  private static final int ORDER_DATE = 6;
  private static final int CREATED_AT = 7;
  private static final int NOTE = 8;

  private OrderBatch() {}

  static Order read(ColumnarBatch batch, int row) {
    ColumnVector notes = batch.getColumnVector(NOTE);
    return new Order(
        batch.getColumnVector(ID).getLong(row),
        batch.getColumnVector(CUSTOMER_ID).getLong(row),
        batch.getColumnVector(PRODUCT).getString(row),
        Status.valueOf(batch.getColumnVector(STATUS).getString(row)),
        batch.getColumnVector(QUANTITY).getInt(row),
        batch.getColumnVector(UNIT_PRICE).getDecimal(row),
        LocalDate.ofEpochDay(batch.getColumnVector(ORDER_DATE).getInt(row)),
        Orders.instant(batch.getColumnVector(CREATED_AT).getLong(row)),
        notes.isNullAt(row) ? null : notes.getString(row));
  }
}

package dev.deltaic.benchmark.kernel;

import dev.deltaic.benchmark.Checksums;
import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.Shape;
import dev.deltaic.benchmark.ShapeContender;
import dev.deltaic.benchmark.ShapeInput;
import dev.deltaic.benchmark.Timed;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Kernel's appends to tables of any shape. */
final class KernelShapes implements ShapeContender {
  private final Engine engine;
  private final ShapeInput input = new ShapeInput();

  KernelShapes(Engine engine) {
    this.engine = engine;
  }

  @Override
  public long append(Path table, Shape<?, ?> shape, int rows) {
    List<Property> columns = Property.columnsOf(shape.entity());
    List<?> all = input.first(shape, rows);
    KernelTable handle = new KernelTable(engine, table);
    return Timed.nanos(() -> handle.append(columns, all));
  }

  @Override
  public Digest contents(Path table, Shape<?, ?> shape) {
    return new KernelTable(engine, table)
        .read(Optional.empty(), KernelShapes::digest).stream().reduce(Digest.EMPTY, Digest::plus);
  }

  private static Digest digest(Iterator<ColumnarBatch> batches) {
    Digest total = Digest.EMPTY;
    while (batches.hasNext()) {
      ColumnarBatch batch = batches.next();
      for (int row = 0; row < batch.getSize(); row++) {
        total = total.plus(Checksums.of(fields(batch.getSchema(), batch::getColumnVector, row)));
      }
    }
    return total;
  }

  private static List<?> fields(StructType type, IntFunction<ColumnVector> columns, int row) {
    return IntStream.range(0, type.length()).mapToObj(i -> value(columns.apply(i), row)).toList();
  }

  private static List<?> values(ColumnVector vector) {
    return IntStream.range(0, vector.getSize()).mapToObj(row -> value(vector, row)).toList();
  }

  /** Dates and times stay numbers, which weigh the same. */
  private static @Nullable Object value(ColumnVector vector, int row) {
    DataType type = vector.getDataType();
    if (type instanceof StructType struct) {
      return fields(struct, vector::getChild, row);
    } else if (type instanceof ArrayType) {
      return values(vector.getArray(row).getElements());
    } else if (type instanceof MapType) {
      MapValue map = vector.getMap(row);
      return List.of(values(map.getKeys()), values(map.getValues()));
    }
    return VectorUtils.getValueAsObject(vector, type, row);
  }
}

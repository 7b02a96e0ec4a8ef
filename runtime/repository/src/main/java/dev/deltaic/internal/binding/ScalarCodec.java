package dev.deltaic.internal.binding;

import dev.deltaic.internal.mapping.ScalarKind;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.vector.BinaryVector;
import dev.deltaic.internal.table.vector.BooleanVector;
import dev.deltaic.internal.table.vector.DoubleVector;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.Map;

/**
 * Single values, in the Delta type that is theirs.
 *
 * @param constants an enum's constants by name
 */
record ScalarCodec(String column, ScalarKind kind, Map<String, Object> constants)
    implements ValueCodec {
  @Override
  public DataType type() {
    return DeltaTypes.typeOf(kind);
  }

  @Override
  public ValueReader<?> reader(Vector vector) {
    return switch (kind) {
      case BOOLEAN -> new ScalarReaders.Booleans(column, (BooleanVector) vector);
      case BYTE, SHORT, INT -> new ScalarReaders.Ints(column, (IntVector) vector, kind);
      case LONG -> new ScalarReaders.Longs(column, (LongVector) vector);
      case FLOAT, DOUBLE -> new ScalarReaders.Doubles(column, (DoubleVector) vector, kind);
      case CHAR -> new ScalarReaders.Chars(column, (StringVector) vector);
      case STRING -> new ScalarReaders.Strings(column, (StringVector) vector);
      case BYTES -> new ScalarReaders.Bytes(column, (BinaryVector) vector);
      case UUID -> new ScalarReaders.Uuids(column, (StringVector) vector);
      case ENUM -> new ScalarReaders.Enums(column, (StringVector) vector, constants);
      case DATE -> new ScalarReaders.Dates(column, (IntVector) vector);
      case INSTANT -> new ScalarReaders.Instants(column, (LongVector) vector);
      case DATE_TIME -> new ScalarReaders.DateTimes(column, (LongVector) vector);
    };
  }

  @Override
  public ValueWriter<?> writer(Vector vector) {
    return switch (kind) {
      case BOOLEAN -> new ScalarWriters.Booleans((BooleanVector) vector);
      case BYTE, SHORT, INT -> new ScalarWriters.Ints((IntVector) vector);
      case LONG -> new ScalarWriters.Longs((LongVector) vector);
      case FLOAT, DOUBLE -> new ScalarWriters.Doubles((DoubleVector) vector);
      case CHAR, STRING -> new ScalarWriters.Texts(column, (StringVector) vector);
      case UUID -> new ScalarWriters.Uuids((StringVector) vector);
      case BYTES -> new ScalarWriters.Bytes((BinaryVector) vector);
      case ENUM -> new ScalarWriters.Enums((StringVector) vector);
      case DATE -> new ScalarWriters.Dates(column, (IntVector) vector);
      case INSTANT -> new ScalarWriters.Instants(column, (LongVector) vector);
      case DATE_TIME -> new ScalarWriters.DateTimes(column, (LongVector) vector);
    };
  }
}

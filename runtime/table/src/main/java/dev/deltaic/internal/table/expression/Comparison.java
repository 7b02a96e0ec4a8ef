package dev.deltaic.internal.table.expression;

import static dev.deltaic.internal.table.schema.PrimitiveType.BOOLEAN;
import static java.util.Objects.requireNonNull;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.BooleanVector;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Values;
import dev.deltaic.internal.table.vector.Vector;
import java.util.List;
import java.util.function.Function;

/** Orders two scalars of one type, or two decimals. A literal is always on the right. */
record Comparison(Operator operator, Expression left, Expression right) implements Expression {
  /** Compares operands that are of comparable types already. */
  static Expression of(Operator operator, Expression left, Expression right) {
    if (right instanceof Literal literal && literal.value() == null) {
      return Expressions.UNKNOWN;
    }
    return Literal.fold(new Comparison(operator, left, right));
  }

  @Override
  public DataType type() {
    return BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector values = left.evaluate(batch);
    boolean[] nulls = values.nulls();
    if (right instanceof Literal literal && literal.type().equals(values.type())) {
      boolean[] accepted = against(values, requireNonNull(literal.value()));
      return new BooleanVector(BOOLEAN, accepted, nulls, batch.size());
    }
    Vector others = RowFlags.evaluateExcept(right, batch, nulls);
    boolean[] accepted = new boolean[batch.size()];
    for (int row = 0; row < accepted.length; row++) {
      Object value = values.get(row);
      Object other = others.get(row);
      accepted[row] =
          value != null && other != null && operator.accepts(Values.compare(value, other));
    }
    return new BooleanVector(
        BOOLEAN, accepted, RowFlags.either(nulls, others.nulls(), batch.size()), batch.size());
  }

  private boolean[] against(Vector values, Object constant) {
    if (values instanceof StringVector texts && operator.below == operator.above) {
      return texts.testEquality((String) constant, operator.equal);
    }
    boolean[] accepted = new boolean[values.size()];
    if (OrderKeys.exist(values)) {
      against(OrderKeys.of(values), OrderKeys.of(constant, values.type()), accepted);
    } else {
      for (int row = 0; row < accepted.length; row++) {
        Object value = values.get(row);
        accepted[row] = value != null && operator.accepts(Values.compare(value, constant));
      }
    }
    return accepted;
  }

  private void against(long[] keys, long constant, boolean[] accepted) {
    if (operator.below == operator.above) {
      for (int row = 0; row < accepted.length; row++) {
        accepted[row] = (keys[row] == constant) == operator.equal;
      }
      return;
    }
    // Every ordering is "less than", with both sides inverted or the result negated or both.
    long invert = operator == Operator.GT || operator == Operator.LE ? -1 : 0;
    int negate = operator.equal ? 1 : 0;
    long bound = constant ^ invert;
    for (int row = 0; row < accepted.length; row++) {
      accepted[row] = (isLess(keys[row] ^ invert, bound) ^ negate) != 0;
    }
  }

  /** One or zero. A plain comparison becomes a branch, which unsorted values mispredict. */
  private static int isLess(long a, long b) {
    long difference = a - b;
    return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
  }

  @Override
  public List<Expression> operands() {
    return List.of(left, right);
  }

  @Override
  public Expression replaceColumns(Function<ColumnRef, Expression> replacement) {
    return Coercion.compare(
        operator, left.replaceColumns(replacement), right.replaceColumns(replacement));
  }

  @Override
  public String sql() {
    return "(" + left.sql() + " " + operator.symbol + " " + right.sql() + ")";
  }
}

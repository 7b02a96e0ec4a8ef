package dev.deltaic.internal.table.expression;

import static dev.deltaic.internal.table.expression.Expressions.and;
import static dev.deltaic.internal.table.expression.Expressions.equal;
import static dev.deltaic.internal.table.expression.Expressions.greater;
import static dev.deltaic.internal.table.expression.Expressions.in;
import static dev.deltaic.internal.table.expression.Expressions.not;
import static dev.deltaic.internal.table.expression.Expressions.or;
import static dev.deltaic.internal.table.schema.PrimitiveType.BYTE;
import static dev.deltaic.internal.table.schema.PrimitiveType.DOUBLE;
import static dev.deltaic.internal.table.schema.PrimitiveType.INTEGER;
import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.internal.table.expression.sql.Sql;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Vector;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExpressionsTest {
  private static final ColumnRef X = column(INTEGER);
  private static final Literal ONE = new Literal(1, INTEGER);

  private static ColumnRef column(DataType type) {
    return new ColumnRef(List.of("x"), type);
  }

  private static Batch batch(DataType type, List<?> values) {
    StructType schema = StructType.of(new Field("x", type, true));
    return new Batch(schema, List.of(Vector.of(type, values)), values.size());
  }

  @Test
  void aNullRowMatchesNeitherAConditionNorItsOpposite() {
    Batch batch = batch(INTEGER, Arrays.asList(1, 2, null));
    assertThat(greater(X, ONE).matching(batch)).containsExactly(1);
    assertThat(not(greater(X, ONE)).matching(batch)).containsExactly(0);
    assertThat(not(in(X, Vector.of(INTEGER, List.of()))).matching(batch)).containsExactly(0, 1, 2);
  }

  @Test
  void comparesTextFromADictionaryWhoseEntriesMayRepeat() {
    String[] dictionary = {"a", "b", String.valueOf(new char[] {'b'}), null};
    String[] rows = {dictionary[0], dictionary[1], dictionary[2], null, dictionary[0]};
    boolean[] nulls = {false, false, false, true, false};
    StructType schema = StructType.of(new Field("s", STRING, true));
    Batch batch = new Batch(schema, List.of(new StringVector(rows, nulls, 5, dictionary)), 5);
    Function<String, int[]> matching =
        sql -> Sql.predicate(sql, schema, ZoneOffset.UTC, Instant.EPOCH).matching(batch);

    assertThat(matching.apply("s = 'a'")).containsExactly(0, 4);
    assertThat(matching.apply("s <> 'a'")).containsExactly(1, 2);
    assertThat(matching.apply("s = 'b'")).containsExactly(1, 2);
    assertThat(matching.apply("s = 'c'")).isEmpty();
    assertThat(matching.apply("s <> 'c'")).containsExactly(0, 1, 2, 4);
  }

  @Test
  void findsTheMembersOfLargeSets() {
    assertFindsMembers(LONG, n -> n - 5_000);
    assertFindsMembers(LONG, n -> n * 0x123456789ABCDEFL);
    assertFindsMembers(LONG, n -> n << 48);
    assertFindsMembers(DOUBLE, n -> n / 7.0);
    assertFindsMembers(new DecimalType(12, 2), n -> BigDecimal.valueOf(n * 999, 2));
    assertFindsMembers(STRING, n -> new UUID(n * n, -n).toString());
    assertFindsMembers(STRING, n -> "user" + n + "@example.com");
  }

  private static void assertFindsMembers(DataType type, LongFunction<Object> value) {
    int[] wanted = IntStream.range(0, 10_000).map(n -> 3 * n).toArray();
    Batch rows = batch(type, IntStream.range(0, 40_000).mapToObj(value::apply).toList());
    assertThat(in(column(type), rows.column(0).take(wanted)).matching(rows)).isEqualTo(wanted);
  }

  @Test
  void foldsWhatPuttingInConstantsDecides() {
    Expression other = equal(new ColumnRef(List.of("y"), INTEGER), ONE);
    Function<ColumnRef, Expression> xIsOne = column -> column.equals(X) ? ONE : column;
    assertThat(and(equal(X, ONE), other).replaceColumns(xIsOne)).isEqualTo(other);
    assertThat(or(equal(X, ONE), other).replaceColumns(xIsOne)).isEqualTo(Expressions.TRUE);
    assertThat(and(List.of())).isEqualTo(Expressions.TRUE);
  }

  @Test
  void comparesWithADecimalOfAnySize() {
    DataType price = new DecimalType(5, 2);
    Batch batch = batch(price, List.of(BigDecimal.ZERO, BigDecimal.ONE));
    Literal tiny = new Literal(new BigDecimal("1E-999999999"), price);
    Literal huge = new Literal(new BigDecimal("1E+999999999"), price);
    assertThat(greater(column(price), tiny).matching(batch)).containsExactly(1);
    assertThat(greater(huge, column(price)).matching(batch)).containsExactly(0, 1);
  }

  @Test
  void quotesNamesAndTextInItsSql() {
    ColumnRef odd = new ColumnRef(List.of("a.b`", "null", "c"), STRING);
    assertThat(equal(odd, new Literal("it's\\\n", STRING)).sql())
        .isEqualTo("(`a.b```.`null`.c = 'it\\'s\\\\\\u000a')");
    Vector many = Vector.of(INTEGER, IntStream.range(0, 5_000).boxed().toList());
    assertThat(in(X, many).sql()).startsWith("(x IN (0, 1, ").endsWith(" 99, ... 4900 more))");
  }

  @Test
  void castsWithoutOverflowing() {
    Batch batch = batch(INTEGER, List.of(300));
    assertThat(Expressions.cast(X, LONG).evaluate(batch).get(0)).isEqualTo(300L);
    assertThatThrownBy(() -> Expressions.cast(X, BYTE).evaluate(batch))
        .hasMessage("Cannot compute CAST(x AS BYTE) from 300: the result does not fit byte.");
  }
}

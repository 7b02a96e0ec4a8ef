package dev.deltaic.internal.binding;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.internal.binding.Samples.Blob;
import dev.deltaic.internal.binding.Samples.Boxes;
import dev.deltaic.internal.binding.Samples.Nested;
import dev.deltaic.internal.binding.Samples.Picky;
import dev.deltaic.internal.binding.Samples.Primitives;
import dev.deltaic.internal.binding.Samples.Scalars;
import dev.deltaic.internal.binding.Samples.Status;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.vector.Batch;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What generated and run-time bindings must both do with single values. */
abstract class ScalarsContract {
  abstract <T> Binding<T> binding(Class<T> type);

  @Test
  void keepsPrimitivesAndBoxesAtTheirExtremes() {
    List<Primitives> primitives =
        List.of(
            new Primitives(
                true,
                Byte.MIN_VALUE,
                Short.MIN_VALUE,
                Integer.MIN_VALUE,
                Long.MIN_VALUE,
                -0f,
                Double.NaN,
                '\0'),
            new Primitives(
                false,
                Byte.MAX_VALUE,
                Short.MAX_VALUE,
                Integer.MAX_VALUE,
                Long.MAX_VALUE,
                1.1f,
                Double.MIN_VALUE,
                'é'));
    List<Boxes> boxes =
        List.of(
            new Boxes(true, (byte) -1, (short) 300, 7, 8L, Float.NaN, -0.0, 'x'),
            new Boxes(null, null, null, null, null, null, null, null));

    assertThat(roundTrip(Primitives.class, primitives)).isEqualTo(primitives);
    assertThat(roundTrip(Boxes.class, boxes)).isEqualTo(boxes);
    assertThat(roundTrip(Boxes.class, List.of())).isEmpty();
  }

  @Test
  void keepsRandomScalars() {
    Random random = new Random(1);
    List<Scalars> rows =
        IntStream.range(0, 3000)
            .mapToObj(
                id ->
                    random.nextInt(9) == 0
                        ? new Scalars(id, null, null, null, null, null, null, null, null)
                        : new Scalars(
                            id,
                            "a\uD83D\uDE00" + random.nextInt(),
                            BigDecimal.valueOf(random.nextInt(-99_999, 100_000), 2),
                            BigDecimal.valueOf(random.nextLong(), 18),
                            new UUID(random.nextLong(), random.nextLong()),
                            random.nextBoolean() ? Status.NEW : Status.PAID,
                            LocalDate.ofEpochDay(random.nextInt(-5000, 5000)),
                            Instant.ofEpochMilli(random.nextLong() / 1000),
                            LocalDateTime.of(2024, 3, 31, 2, 30)
                                .plusNanos(random.nextInt() * 1000L)))
            .toList();

    assertThat(roundTrip(Scalars.class, rows)).isEqualTo(rows);
  }

  @Test
  void storesNamesAndMicrosecondsRoundedDown() {
    Scalars row =
        new Scalars(
            1,
            "",
            new BigDecimal("1.5"),
            BigDecimal.ZERO,
            new UUID(0, 10),
            Status.PAID,
            LocalDate.of(1969, 12, 31),
            Instant.parse("1969-12-31T23:59:59.499999999Z"),
            LocalDateTime.parse("9999-12-31T23:59:59.999999999"));

    assertThat(codec(Scalars.class).encode(List.of(row)).row(0))
        .containsExactly(
            1L,
            "",
            new BigDecimal("1.50"),
            new BigDecimal("0E-18"),
            "00000000-0000-0000-0000-00000000000a",
            "PAID",
            -1,
            -500_001L,
            253_402_300_799_999_999L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"999.99", "-999.99", "1.50000", "1E+2", "0E+99", "0E-99", "0.01", "0.010"})
  void storesADecimalThatFits(String text) {
    BigDecimal price = new BigDecimal(text);

    assertThat(roundTrip(Scalars.class, List.of(priced(price))).get(0).price())
        .isEqualByComparingTo(price)
        .hasScaleOf(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.005", "1000.00", "1000", "0.001", "1E+999999999", "1E-999999999"})
  void refusesADecimalThatDoesNotFit(String text) {
    assertInvalid(() -> roundTrip(Scalars.class, List.of(priced(new BigDecimal(text)))))
        .hasMessageContainingAll("the Scalars with id 7", "column price is decimal(5,2)", text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uD83D", "a\uDE00", "\uDE00\uD83D", "\uD83D\uDE00\uD83Dx"})
  void refusesAnUnpairedSurrogate(String text) {
    Scalars row = new Scalars(7, text, null, null, null, null, null, null, null);

    assertInvalid(() -> roundTrip(Scalars.class, List.of(row)))
        .hasMessageContainingAll("id 7", "column text", "unpaired surrogate");
  }

  @Test
  void refusesTimesOutOfRange() {
    Map.of(
            "day", new Scalars(7, null, null, null, null, null, LocalDate.MAX, null, null),
            "instant", new Scalars(7, null, null, null, null, null, null, Instant.MIN, null),
            "wall_clock",
                new Scalars(7, null, null, null, null, null, null, null, LocalDateTime.MAX))
        .forEach(
            (column, row) ->
                assertInvalid(() -> roundTrip(Scalars.class, List.of(row)))
                    .hasMessageContainingAll("id 7", "column " + column, "outside Delta's range"));
  }

  @Test
  void refusesAUuidInAnyButItsUsualSpelling() {
    String usual = "01234567-89ab-cdef-f123-456789abcdef";
    List<String> others = new ArrayList<>(List.of("", "1-1-1-1-1", usual + "0"));
    for (int at = 0; at < usual.length(); at++) {
      for (char other : "Ag/:`+ \u0161".toCharArray()) {
        others.add(usual.substring(0, at) + other + usual.substring(at + 1));
      }
    }

    for (String text : others) {
      assertInvalid(() -> decode(Scalars.class, 7L, null, null, null, text, null, null, null, null))
          .hasMessageContainingAll("column uuid", "not a UUID");
    }
  }

  @Test
  void refusesStoredValuesThatTheFieldCannotHold() {
    assertInvalid(() -> decode(Scalars.class, 7L, null, null, null, null, "LOST", null, null, null))
        .hasMessageContainingAll("id 7", "column status holds 'LOST'", "[NEW, PAID]");
    assertInvalid(() -> decode(Picky.class, 7L, null))
        .hasMessageContainingAll("the Picky with id 7", "column age is null", "boxed type");
    assertInvalid(() -> decode(Boxes.class, null, null, null, null, null, null, null, "ab"))
        .hasMessageContainingAll("column letter", "not one char");
    assertInvalid(() -> decode(Nested.class, 7L, null, null, List.of(1L, 1L), null, null))
        .hasMessageContainingAll("column moments", "Make the field a List");
  }

  @Test
  void copiesBytesBothWays() {
    byte[] content = {1, 2};
    EntityCodec<Blob> codec = codec(Blob.class);
    Batch batch = codec.encode(List.of(new Blob(new byte[0], content)));
    content[0] = 9;
    codec.decode(batch).get(0).content()[1] = 9;

    assertThat(codec.decode(batch).get(0).content()).containsExactly(1, 2);
  }

  <T> EntityCodec<T> codec(Class<T> type) {
    return EntityCodec.of(binding(type), EntityCodec.schemaOf(binding(type)));
  }

  <T> List<T> roundTrip(Class<T> type, List<T> entities) {
    EntityCodec<T> codec = codec(type);
    return codec.decode(codec.encode(entities));
  }

  <T> T decode(Class<T> type, Object... row) {
    EntityCodec<T> codec = codec(type);
    return codec.decode(Batch.of(codec.columns(), List.of(asList(row)))).get(0);
  }

  List<String> requiredColumns(Class<?> type) {
    return EntityCodec.schemaOf(binding(type)).fields().stream()
        .filter(field -> !field.nullable())
        .map(Field::name)
        .toList();
  }

  static Scalars priced(BigDecimal price) {
    return new Scalars(7, null, price, null, null, null, null, null, null);
  }

  static AbstractThrowableAssert<?, ?> assertInvalid(ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            TableException.class,
            e -> assertThat(e.kind()).isEqualTo(TableException.Kind.INVALID_VALUE));
  }
}

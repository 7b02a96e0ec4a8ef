package dev.deltaic.integration.compatibility;

import dev.deltaic.annotation.Column;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import dev.deltaic.integration.Rows;
import dev.deltaic.integration.Seconds;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** A field of every type that is mapped. */
@DeltaTable(name = "specimens")
@SuppressWarnings("ArrayRecordComponent") // Specimens are compared as rows.
record Specimen(
    @Id long id,
    Boolean flag,
    Byte tiny,
    Short small,
    Integer medium,
    Long large,
    Float single,
    Double real,
    Character letter,
    String text,
    byte[] bytes,
    UUID uuid,
    DayOfWeek weekday,
    @Column(precision = 9, scale = 2) BigDecimal price,
    @Column(precision = 18, scale = 4) BigDecimal total,
    BigDecimal exact,
    LocalDate day,
    Instant instant,
    LocalDateTime local,
    @Column(converter = Seconds.class) Duration duration,
    Point point,
    List<Point> route,
    Set<String> tags,
    Map<String, List<Integer>> scores) {

  record Point(int x, String label) {}

  /**
   * Nulls, the low ends, the high ends, and what lies close to nothing, with ids from {@code
   * first}.
   */
  static List<Specimen> extremes(long first) {
    return List.of(nulls(first), low(first + 1), high(first + 2), faint(first + 3));
  }

  static Specimen nulls(long id) {
    return new Specimen(
        id, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
        null, null, null, null, null, null, null, null, null);
  }

  static Specimen low(long id) {
    return new Specimen(
        id,
        false,
        Byte.MIN_VALUE,
        Short.MIN_VALUE,
        Integer.MIN_VALUE,
        Long.MIN_VALUE,
        Float.NEGATIVE_INFINITY,
        -Double.MAX_VALUE,
        '\0',
        "",
        new byte[0],
        new UUID(0, 0),
        DayOfWeek.MONDAY,
        new BigDecimal("-9999999.99"),
        new BigDecimal("-99999999999999.9999"),
        new BigDecimal("-99999999999999999999.999999999999999999"),
        LocalDate.of(1, 1, 1),
        Instant.parse("0001-01-01T00:00:00Z"),
        LocalDateTime.of(1, 1, 1, 0, 0),
        Duration.ofSeconds(-1),
        new Point(0, null),
        List.of(),
        Set.of(),
        Map.of());
  }

  static Specimen high(long id) {
    return new Specimen(
        id,
        true,
        Byte.MAX_VALUE,
        Short.MAX_VALUE,
        Integer.MAX_VALUE,
        Long.MAX_VALUE,
        Float.MAX_VALUE,
        Double.NaN,
        'é',
        "😀".repeat(40),
        new byte[] {0, -1},
        new UUID(-1, -1),
        DayOfWeek.SUNDAY,
        new BigDecimal("9999999.99"),
        new BigDecimal("99999999999999.9999"),
        new BigDecimal("99999999999999999999.999999999999999999"),
        LocalDate.of(9999, 12, 31),
        Instant.parse("9999-12-31T23:59:59.999999Z"),
        LocalDateTime.parse("9999-12-31T23:59:59.999999"),
        Duration.ofDays(1),
        new Point(1, "a"),
        Arrays.asList(new Point(2, "b"), null),
        Set.of("x"),
        Map.of("some", Arrays.asList(1, null), "none", List.of()));
  }

  static Specimen faint(long id) {
    return new Specimen(
        id,
        true,
        (byte) -1,
        (short) -1,
        -1,
        -1L,
        Float.MIN_VALUE,
        -0.0,
        ' ',
        "\"quoted\"\n\\",
        new byte[] {0},
        new UUID(1, 2),
        DayOfWeek.FRIDAY,
        new BigDecimal("-0.01"),
        new BigDecimal("0.0000"),
        new BigDecimal("1E-18"),
        LocalDate.of(1582, 10, 10),
        Instant.parse("1969-12-31T23:59:59.999999Z"),
        LocalDateTime.parse("2024-03-31T02:30:00.000001"),
        Duration.ZERO,
        null,
        Collections.singletonList(null),
        null,
        Collections.singletonMap("", null));
  }

  /** What another engine must make of it, worked out without the code under test. */
  List<Object> row() {
    return Rows.row(
        id,
        flag,
        tiny,
        small,
        medium,
        large,
        single,
        real,
        Objects.toString(letter, null),
        text,
        bytes,
        Objects.toString(uuid, null),
        Objects.toString(weekday, null),
        price,
        total,
        exact,
        day,
        instant,
        local,
        duration == null ? null : duration.toSeconds(),
        struct(point),
        route == null ? null : route.stream().map(Specimen::struct).toList(),
        tags,
        scores);
  }

  static List<List<Object>> rows(List<Specimen> specimens) {
    return specimens.stream().map(Specimen::row).toList();
  }

  private static Map<String, Object> struct(Point point) {
    if (point == null) {
      return null;
    }
    Map<String, Object> fields = new HashMap<>(Map.of("x", point.x()));
    fields.put("label", point.label());
    return fields;
  }
}

package dev.deltaic.integration.datasets;

import dev.deltaic.annotation.Column;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Embedded;
import dev.deltaic.annotation.Id;
import dev.deltaic.integration.Seconds;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Every type that can be mapped. */
@DeltaTable(name = "samples", properties = "delta.columnMapping.mode=name")
@SuppressWarnings("ArrayRecordComponent")
public record Sample(
    @Id long id,
    boolean flag,
    Byte tiny,
    Short small,
    Integer count,
    Float ratio,
    Double weight,
    Character letter,
    @Column(name = "the `text`, v1.0") String text,
    @Column(precision = 9, scale = 2) BigDecimal price,
    BigDecimal exact,
    byte[] bytes,
    UUID token,
    Size size,
    LocalDate day,
    Instant moment,
    LocalDateTime wallClock,
    @Column(converter = Seconds.class) Duration pause,
    @Embedded Place from,
    Place to,
    List<Place> stops,
    Set<String> tags,
    Map<String, List<Place>> routes) {
  /** An enum. */
  public enum Size {
    SMALL,
    LARGE
  }

  /** A nested value, whose fields have one type so that a swap would go unnoticed by Spark. */
  public record Place(String city, String street) {}

  static Sample of(int id, String text) {
    Place place = new Place("city " + id, null);
    return new Sample(
        id,
        id % 2 == 0,
        (byte) -id,
        (short) (1000 * id),
        id,
        id * 1.1f,
        id == 2 ? Double.NaN : id / 3.0,
        (char) ('a' + id),
        text,
        BigDecimal.valueOf(-150 + 100L * id, 2),
        new BigDecimal("12345678901234567890.12345678901234567" + id),
        new byte[] {(byte) id, -1},
        new UUID(id, -id),
        Size.values()[id % 2],
        LocalDate.of(1 + 500 * id, 10, 10),
        Instant.parse("1000-01-01T00:00:00.000001Z").plusSeconds(id * 10_000_000_000L),
        LocalDateTime.of(2024, 3, 31, id, 30),
        Duration.ofMinutes(id),
        place,
        new Place(null, "street " + id),
        Arrays.asList(place, null),
        Set.of("😀"),
        Map.of("a", List.of(place), "b", List.of()));
  }

  static Sample empty(long id) {
    return new Sample(
        id, false, null, null, null, null, null, null, null, null, null, null, null, null, null,
        null, null, null, null, null, null, null, null);
  }
}

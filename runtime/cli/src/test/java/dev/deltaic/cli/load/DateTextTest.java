package dev.deltaic.cli.load;

import static dev.deltaic.internal.table.schema.PrimitiveType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DateTextTest {
  private final DateText dates = new DateText(null, DateText.Order.DAY_FIRST, ZoneOffset.UTC);

  @Test
  void readsWhatJavaWrites() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String offset = oneOf(random, "", "'Z'", " 'utc'", "XXX", " xx");
      String pattern =
          oneOf(random, "uuuu-MM-dd", "uuuu/M/d", "uuuu.MM.dd", "d.M.uuuu", "d MMM uuuu")
              + oneOf(random, "'T'", " ", ", ", " , ", "\u00a0 ")
              + oneOf(random, "HH:mm:ss.SSSSSS", "H:mm:ss,SSSSSSSSS", "h:mm:ss.SSSSSSS\u202fa")
              + offset;
      long micros = random.nextLong(-30_000_000_000_000_000L, 200_000_000_000_000_000L);
      int quarters = offset.matches(".*[xX]") ? random.nextInt(-48, 49) : 0;
      String text =
          DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
              .withZone(ZoneOffset.ofTotalSeconds(900 * quarters))
              .format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
      assertThat(dates.read(text, TIMESTAMP)).as(text).isEqualTo(micros);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ":",
        "10:00",
        "T10:00",
        "2024-03",
        "2024-03-155",
        "24-03-15",
        "2024-13-01",
        "2024-03-15T",
        "2024-03-15Z",
        "2024-03-1510:00",
        "2024-03-15 10",
        "2024-03-15 10:",
        "2024-03-15 10:5",
        "2024-03-15 100:00",
        "2024-03-15 24:00",
        "2024-03-15 10:00:",
        "2024-03-15 10:00.5",
        "2024-03-15 10:00:60",
        "2024-03-15 10:00:00.",
        "2024-03-15 10:00:00.1234567890",
        "2024-03-15 13:00 PM",
        "2024-03-15 10:00 CET",
        "2024-03-15 10:00 UTC+1",
        "2024-03-15 10:00+25:00",
        "+9999999-01-01"
      })
  void refusesATimeWithAPartMissingOrLeftOver(String text) {
    assertThatThrownBy(() -> dates.read(text, TIMESTAMP)).hasMessageContaining("is not a date");
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

package dev.deltaic.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberTextTest {
  private static final List<DataType> TYPES =
      List.of(
          PrimitiveType.BYTE,
          PrimitiveType.SHORT,
          PrimitiveType.INTEGER,
          PrimitiveType.LONG,
          new DecimalType(5, 2),
          new DecimalType(18, 3),
          new DecimalType(18, 18));

  @Test
  void theShortCutAgreesWithTheFullReading() {
    Random random = new Random(1);
    int shortCuts = 0;
    for (DataType type : TYPES) {
      for (DecimalMark mark : Arrays.asList(null, DecimalMark.POINT, DecimalMark.COMMA)) {
        NumberText numbers = new NumberText(type, mark, random.nextBoolean());
        for (int i = 0; i < 3000; i++) {
          StringBuilder text = new StringBuilder();
          random
              .ints(random.nextInt(random.nextBoolean() ? 7 : 24), 0, 24)
              .forEach(c -> text.append("01234567890123456789.-.9".charAt(c)));
          long unscaled = numbers.unscaled(("1" + text + "1").toCharArray(), 1, 1 + text.length());
          if (unscaled != NumberText.NOT_PLAIN) {
            Object value = numbers.apply(text.toString());
            Number stored = value instanceof BigDecimal d ? d.unscaledValue() : (Number) value;
            assertThat(unscaled).as("%s as %s", text, type).isEqualTo(stored.longValue());
            shortCuts++;
          }
        }
      }
    }
    assertThat(shortCuts).isGreaterThan(10_000);
  }
}

package dev.deltaic.benchmark;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Digests an entity of any shape, as {@code shapes.py} does a row in Arrow. */
public final class Checksums {
  private static final long PRIME = 1_000_003;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          Field[] fields = type.getDeclaredFields();
          AccessibleObject.setAccessible(fields, true);
          return Stream.of(fields).filter(f -> !Modifier.isStatic(f.getModifiers())).toList();
        }
      };

  private Checksums() {}

  /** A square, so that a value in the wrong row shows. */
  public static Digest of(@Nullable Object entity) {
    long weight = weigh(entity) % PRIME;
    return new Digest(1, weight * weight % PRIME);
  }

  private static long weigh(@Nullable Object value) {
    if (value == null) {
      return 0;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.movePointRight(2).longValueExact() % PRIME;
    } else if (value instanceof Double number) {
      return Double.doubleToLongBits(number) % PRIME;
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof Number number) {
      return number.longValue() % PRIME;
    } else if (value instanceof String || value instanceof Enum<?> || value instanceof UUID) {
      return value.toString().chars().sum();
    } else if (value instanceof LocalDate date) {
      return date.toEpochDay();
    } else if (value instanceof Instant instant) {
      return Orders.micros(instant) % PRIME;
    } else if (value instanceof Collection<?> items) {
      return items.stream().mapToLong(Checksums::weigh).sum();
    } else if (value instanceof Map<?, ?> map) {
      return weigh(map.keySet()) + weigh(map.values());
    }
    long sum = 0;
    for (Field field : FIELDS.get(value.getClass())) {
      try {
        sum += weigh(field.get(value));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return sum;
  }
}

package dev.deltaic.internal.validation;

import static dev.deltaic.internal.table.expression.Spelling.printable;
import static java.util.Comparator.comparingLong;

import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Words the refusal of a write. */
public final class Violations {
  /** The most violations that one exception reports. */
  public static final int MAX = 100;

  static final Comparator<Violation> ORDER =
      comparingLong(Violation::position)
          .thenComparing(Violations::path)
          .thenComparing(found -> String.valueOf(found.violation().getMessage()));

  private Violations() {}

  /**
   * The exception for a refused write. It reports the first {@link #MAX} violations by position,
   * property and message, whatever order they were found in.
   *
   * @param keyOf gives an entity's key, or nothing if it has none
   */
  public static ConstraintViolationException exception(
      String table, List<Violation> found, Function<Object, Optional<Object>> keyOf) {
    StringBuilder message =
        new StringBuilder("Validation refused the write to table '")
            .append(printable(table))
            .append("'; nothing was committed:");
    Set<ConstraintViolation<?>> reported = new LinkedHashSet<>();
    for (Violation violation : found.stream().sorted(ORDER).limit(MAX).toList()) {
      message.append("\n  ").append(printable(describe(violation, keyOf)));
      reported.add(violation.violation());
    }
    if (found.size() >= MAX) {
      message.append("\nThe list stops at " + MAX + " violations; there may be more.");
    }
    return new ConstraintViolationException(message.toString(), reported);
  }

  private static String describe(Violation found, Function<Object, Optional<Object>> keyOf) {
    String key = keyOf.apply(found.entity()).map(value -> "key " + text(value) + ", ").orElse("");
    String property = path(found).isEmpty() ? "" : path(found) + ": ";
    return key + "position " + found.position() + ": " + property + found.violation().getMessage();
  }

  private static String text(Object key) {
    return key instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : key.toString();
  }

  private static String path(Violation found) {
    return found.violation().getPropertyPath().toString();
  }
}

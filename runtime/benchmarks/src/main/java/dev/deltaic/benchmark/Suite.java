package dev.deltaic.benchmark;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/** What one run can measure. */
interface Suite {
  /** The rows of the report, in the order in which they run. */
  List<Operation> operations();

  List<Comparison> comparisons();

  /** The names of the operations to chart. */
  List<String> headlines();

  Set<Entrant> entrants();

  /** Whether a peer gives a figure, which it may do without being a rival. */
  default boolean times(Entrant peer, Operation operation) {
    return !operation.isOursOnly();
  }

  /** How long quick work is warmed up, and then measured. */
  Duration budget();

  static Suite named(String name) {
    return switch (name) {
      case "orders" -> new OrdersSuite();
      case "shapes" -> new ShapesSuite();
      case "interfaces" -> new InterfacesSuite();
      case "limits" -> new LimitsSuite();
      default -> throw new IllegalArgumentException("No suite is called " + name);
    };
  }
}

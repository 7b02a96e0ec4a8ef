package dev.deltaic.benchmark;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of the report.
 *
 * @param target the least that the best peer's figure divided by Deltaic's should be, or 0 for none
 * @param fixture the shared table that must be made first
 * @param rivals the peers that the target is set against, or none where only Deltaic is timed
 * @param store the object store that must be started first
 * @param heap the heap that it must make do with, in place of the run's
 */
record Operation(
    String name,
    String title,
    double target,
    Measure measure,
    @Nullable Fixture fixture,
    Set<Entrant> rivals,
    @Nullable Store store,
    @Nullable String heap) {

  /** Gives the figure: milliseconds unless the title says otherwise. Less is better. */
  interface Measure {
    double take(Workload workload) throws Exception;
  }

  static Operation race(String name, String title, double target, Measure measure) {
    Set<Entrant> peers = EnumSet.complementOf(EnumSet.of(Entrant.DELTAIC));
    return new Operation(name, title, target, measure, null, peers, null, null);
  }

  /** A figure that the peers give too, with no target. */
  static Operation beside(String name, String title, Measure measure) {
    return race(name, title, 0, measure);
  }

  static Operation oursOnly(String name, String title, Measure measure) {
    return new Operation(name, title, 0, measure, null, Set.of(), null, null);
  }

  Operation on(@Nullable Fixture table) {
    return new Operation(name, title, target, measure, table, rivals, store, heap);
  }

  Operation against(Entrant... peers) {
    return new Operation(name, title, target, measure, fixture, Set.of(peers), store, heap);
  }

  Operation in(Store remote) {
    return new Operation(name, title, target, measure, fixture, rivals, remote, heap);
  }

  Operation withHeap(String size) {
    return new Operation(name, title, target, measure, fixture, rivals, store, size);
  }

  boolean isOursOnly() {
    return rivals.isEmpty();
  }

  boolean hasTarget() {
    return target > 0;
  }

  boolean isRival(Entrant entrant) {
    return rivals.contains(entrant);
  }
}

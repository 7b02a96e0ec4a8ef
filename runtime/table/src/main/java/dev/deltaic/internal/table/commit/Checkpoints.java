package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.action.TableProperty.CHECKPOINT_INTERVAL;

import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.log.Snapshot;
import java.util.List;

/**
 * When to write a checkpoint. One lists every file, and every file removed in the last week, so a
 * long one costs more than the commits that it saves readers, and comes less often.
 */
final class Checkpoints {
  /** A checkpoint may have so many entries for each commit of its interval. */
  private static final int ENTRIES_PER_COMMIT = 20;

  private static final List<Integer> INTERVALS = List.of(10, 20, 50);
  private static final int LONG_INTERVAL = 100;

  private Checkpoints() {}

  static boolean isDue(Snapshot snapshot) {
    Metadata metadata = snapshot.metadata();
    return snapshot.version() % CHECKPOINT_INTERVAL.of(metadata) == 0
        && (metadata.configuration().containsKey(CHECKPOINT_INTERVAL.key())
            || snapshot.version() % intervalFor(snapshot) == 0);
  }

  private static int intervalFor(Snapshot snapshot) {
    int entries = snapshot.files().size() + snapshot.tombstones().size();
    return INTERVALS.stream()
        .filter(interval -> entries <= ENTRIES_PER_COMMIT * interval)
        .findFirst()
        .orElse(LONG_INTERVAL);
  }
}

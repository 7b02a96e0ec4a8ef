package dev.deltaic.internal.repository;

import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;

import dev.deltaic.TableHealth;
import dev.deltaic.TableHealth.Advice;
import dev.deltaic.TableHealth.Partition;
import dev.deltaic.TableHealth.Remedy;
import dev.deltaic.internal.table.Table;
import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.maintenance.Monitor;
import dev.deltaic.internal.table.maintenance.Partitions;
import dev.deltaic.internal.table.maintenance.Upkeep;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Works out a table's health, and what to run. */
final class Checkup {
  private static final int CROWDED_PARTITION = 1000;
  private static final int MAX_WARNINGS = 10;
  private static final int WORTH_MERGING = 20;

  private final Table table;
  private final Monitor monitor;
  private final Snapshot snapshot;
  private final Layout layout;

  Checkup(Table table, Monitor monitor) {
    this.table = table;
    this.monitor = monitor;
    this.snapshot = table.latest();
    this.layout = Layout.of(snapshot.metadata());
  }

  TableHealth health() {
    List<AddFile> files = snapshot.files();
    List<Partition> partitions =
        Partitions.of(files).stream()
            .map(this::describe)
            .sorted(Comparator.comparingLong(partition -> -partition.files()))
            .toList();
    long rows = partitions.stream().mapToLong(Partition::rows).sum();
    long deleted = partitions.stream().mapToLong(Partition::deletedRows).sum();
    long unmeasured = files.stream().filter(f -> f.statistics().numRecords().isEmpty()).count();
    long reclaimable = reclaimableBytes();

    List<Advice> advice = new ArrayList<>(crowding(partitions));
    long surplus = table.upkeep().untidyFiles(snapshot).stream().mapToLong(b -> b.size() - 1).sum();
    if (surplus >= WORTH_MERGING) {
      advice.add(hint(Remedy.OPTIMIZE, "Merging small files would leave %s fewer.", surplus));
    }
    if (deleted > 0 && deleted >= Upkeep.WORTH_PURGING * (rows + deleted)) {
      long percent = Math.round(100.0 * deleted / (rows + deleted));
      advice.add(hint(Remedy.OPTIMIZE, "%s%% of the stored rows are deleted.", percent));
    }
    if (reclaimable > 0) {
      advice.add(hint(Remedy.VACUUM, "%s bytes are in files that have expired.", reclaimable));
    }
    if (unmeasured > 0) {
      advice.add(hint(Remedy.ANALYZE, "Files without statistics, never skipped: %s.", unmeasured));
    }
    return new TableHealth(
        snapshot.version(),
        files.size(),
        partitions.stream().mapToLong(Partition::bytes).sum(),
        rows,
        deleted,
        files.stream().map(AddFile::size).sorted().toList(),
        unmeasured,
        reclaimable,
        partitions,
        List.copyOf(advice));
  }

  private Partition describe(List<AddFile> files) {
    TableFiles stored = table.files();
    Batch row = Partitions.values(files.get(0), layout, stored.engine().zone());
    long live = files.stream().mapToLong(stored::liveRows).sum();
    return new Partition(
        Collections.unmodifiableMap(AnyView.toMaps(row).get(0)),
        files.size(),
        AddFile.totalSize(files),
        live,
        files.stream().mapToLong(stored::physicalRows).sum() - live);
  }

  private static List<Advice> crowding(List<Partition> partitions) {
    return partitions.stream()
        .filter(partition -> partition.files() > CROWDED_PARTITION)
        .limit(MAX_WARNINGS)
        .map(
            partition ->
                new Advice(
                    Remedy.OPTIMIZE,
                    true,
                    "%s has %s files, which is over %s."
                        .formatted(
                            partition.values().isEmpty()
                                ? "The table"
                                : "The partition " + partition.values(),
                            partition.files(),
                            CROWDED_PARTITION)))
        .toList();
  }

  private static Advice hint(Remedy remedy, String reason, long figure) {
    return new Advice(remedy, false, reason.formatted(figure));
  }

  /** A table that we may only read is not ours to vacuum. */
  private long reclaimableBytes() {
    try {
      return table.upkeep().planVacuum(null, false, monitor).bytes();
    } catch (TableException e) {
      if (e.kind() != UNSUPPORTED) {
        throw e;
      }
      return 0;
    }
  }
}

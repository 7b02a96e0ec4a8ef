package dev.deltaic.internal.table.changes;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_VERSION;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.CdcFile;
import dev.deltaic.internal.table.action.FileStatistics;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.RemoveFile;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.vector.Batch;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads commits one after another. Small ones are read ahead, several at once, and a large one is
 * streamed when its turn comes. The same range always gives the same rows in the same order.
 */
public record ChangeFeed(DeltaLog log, Lens lens) {
  private static final long SMALL_BYTES = 512 << 10;
  private static final long SMALL_ROWS = 16_384;

  /** The change data feed of the versions {@code from} to {@code to}, both included. */
  public Cursor<ChangeBatch> changes(long from, long to) {
    Snapshot first = log.at(from);
    requireFeed(first.metadata(), from);
    return read(first, to, this::changesOf);
  }

  /** The rows that these versions appended. It needs no change data feed. */
  public Cursor<ChangeBatch> appends(long from, long to, boolean skipsChanges) {
    return read(log.at(from), to, entry -> appendsOf(entry, skipsChanges));
  }

  /** All rows of a version as inserts, but for the first {@code skipped}. */
  public Cursor<ChangeBatch> contents(long version, long skipped) {
    Snapshot snapshot = log.at(version);
    return new Vacuumed(() -> "The rows of version " + version)
        .explainLazily(() -> rowsOf(snapshot, skipped))
        .map(rows -> new ChangeBatch(version, snapshot.timestamp(), Images.inserted(rows)));
  }

  private Cursor<Batch> rowsOf(Snapshot snapshot, long skipped) {
    // A snapshot's own order depends on the checkpoint that it was built from.
    List<AddFile> files =
        snapshot.files().stream().sorted(Comparator.comparing(AddFile::path)).toList();
    int first = 0;
    long[] left = {skipped};
    while (left[0] > 0
        && first < files.size()
        && lens.table().liveRows(files.get(first)) <= left[0]) {
      left[0] -= lens.table().liveRows(files.get(first++));
    }
    return lens.dataFiles(snapshot.metadata(), files.subList(first, files.size()))
        .batches()
        .map(
            rows -> {
              int from = (int) Math.min(left[0], rows.size());
              left[0] -= from;
              return from == rows.size() ? null : rows.slice(from, rows.size());
            });
  }

  /** How to read one commit, and whether all of it may be held in memory. */
  private record Plan(boolean isSmall, Supplier<Cursor<Images>> rows) {}

  private Cursor<ChangeBatch> read(Snapshot first, long last, Function<LogEntry, Plan> planner) {
    Workers workers = lens.table().engine().workers().at(lens.table().root());
    return workers
        .<LogEntry, Cursor<ChangeBatch>>map(
            LogEntry.range(log, workers, first, last), entry -> open(entry, planner))
        .flatMap(batches -> batches);
  }

  private static Cursor<ChangeBatch> open(LogEntry entry, Function<LogEntry, Plan> planner) {
    entry.requireReadable();
    Vacuumed vacuumed = Vacuumed.changesOf(entry.version());
    Plan plan = vacuumed.explain(() -> planner.apply(entry));
    Cursor<ChangeBatch> batches = vacuumed.explainLazily(plan.rows).map(entry::stamp);
    return plan.isSmall ? Cursor.over(batches.toList()) : batches;
  }

  private Plan changesOf(LogEntry entry) {
    requireFeed(entry.metadata(), entry.version());
    List<AddFile> changeFiles = entry.all(CdcFile.class).map(CdcFile::toScan).toList();
    if (!changeFiles.isEmpty()) {
      boolean isSmall = isSmall(changeFiles);
      Scan files = lens.changeFiles(entry.metadata(), changeFiles);
      return new Plan(isSmall, () -> ChangeData.read(files, lens.key(), isSmall));
    }
    List<AddFile> added = entry.changing(AddFile.class);
    List<AddFile> removed =
        entry.changing(RemoveFile.class).stream().map(file -> asItWas(file, entry)).toList();
    Metadata previous = entry.previous();
    if (previous == null) {
      previous = (removed.isEmpty() ? entry.metadata() : log.at(entry.version() - 1).metadata());
    }
    Scan before = lens.dataFiles(previous, removed);
    Scan after = lens.dataFiles(entry.metadata(), added);
    return new Plan(
        isSmall(added) && isSmall(removed),
        () -> {
          FileDelta delta = FileDelta.between(before, after);
          return Pairing.unpaired(delta.gone(), delta.came());
        });
  }

  private Plan appendsOf(LogEntry entry, boolean skipsChanges) {
    boolean changesRows = !entry.changing(RemoveFile.class).isEmpty();
    if (changesRows && !skipsChanges) {
      throw INVALID_REQUEST.error(
          ("Version %s updates or deletes rows, so the appends alone no longer describe the table."
                  + " Use followChanges, or pass over such commits with"
                  + " followAppendsSkippingChanges.")
              .formatted(entry.version()));
    }
    List<AddFile> added = changesRows ? List.of() : entry.changing(AddFile.class);
    return new Plan(
        isSmall(added),
        () -> lens.dataFiles(entry.metadata(), added).batches().map(Images::inserted));
  }

  private boolean isSmall(List<AddFile> files) {
    return AddFile.totalSize(files) <= SMALL_BYTES
        && files.stream().mapToLong(lens.table()::physicalRows).sum() <= SMALL_ROWS;
  }

  /** A writer may leave a removed file's size and partition to the action that added it. */
  private AddFile asItWas(RemoveFile file, LogEntry entry) {
    if (file.size() == null || file.partitionValues() == null) {
      return log.at(entry.version() - 1)
          .file(file.key())
          .orElseThrow(
              () ->
                  DAMAGED.error(
                      "Version %s removes the file %s, which the table did not have. Use diff."
                          .formatted(entry.version(), file.path())));
    }
    return new AddFile(
        file.path(),
        file.partitionValues(),
        file.size(),
        0,
        true,
        FileStatistics.of(file.stats()),
        null,
        file.deletionVector(),
        null,
        null,
        null);
  }

  public static void requireFeed(Metadata metadata, long version) {
    if (!TableProperty.ENABLE_CHANGE_DATA_FEED.of(metadata)) {
      throw NO_SUCH_VERSION.error(
          ("The change data feed was not enabled at version %s. Read from a version that has"
                  + " delta.enableChangeDataFeed = true, or use diff or revisions, which need no"
                  + " feed.")
              .formatted(version));
    }
  }
}

package dev.deltaic.internal.table.scan;

import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_TABLE;
import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.LogPaths;
import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.deletion.DeletionVector;
import dev.deltaic.internal.table.deletion.DeletionVectors;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.parquet.read.ParquetFile;
import dev.deltaic.storage.FileInput;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The way from what a table's log says to the files themselves. */
public record TableFiles(Location root, DeltaLog log, Engine engine, Activity activity) {
  private static final int SMALL_FILE = 64 << 10;

  /** The same table, with small caches that start empty. */
  public TableFiles withOwnCaches() {
    return new TableFiles(
        root,
        log,
        new Engine(
            engine.workers(),
            engine.clock(),
            engine.zone(),
            engine.allowed(),
            engine.conflictDeadline(),
            Limits.WORKING_BYTES / 4),
        Activity.IGNORED);
  }

  /** The error for a table that must exist, and does not. */
  public TableException noSuchTable() {
    return NO_SUCH_TABLE.error("There is no Delta table at %s.".formatted(root));
  }

  /**
   * For a caller who has missed a file of a table, and would otherwise blame a vacuum.
   *
   * @param seen a version from before the miss. Another id alone shows no drop, as Spark's REPLACE
   *     TABLE changes it within one log.
   */
  public void refuseIfDropped(String tableId, @Nullable Snapshot seen) {
    try {
      if (log.latest().filter(now -> now.metadata().id().equals(tableId)).isPresent()
          || (seen != null && log.stillHolds(seen))) {
        return;
      }
    } catch (TableException | StorageException unreadableLog) {
      return; // The missing file is the better thing to report.
    }
    throw dropped();
  }

  public TableException dropped() {
    return NO_SUCH_TABLE.error(
        "The table at %s was dropped or replaced during this call. Repeat the call if it should be there."
            .formatted(root));
  }

  /** Where a path of the log leads. Whoever can write the log must not steer us to any file. */
  public Location locate(String logPath) {
    Location file = LogPaths.resolve(root, logPath);
    if (file.leadsWithin(root)) {
      return file;
    }
    for (Location folder : engine.allowed()) {
      if (file.leadsWithin(folder)) {
        // The folder may have been given a client or credentials of its own.
        return folder.resolve(file.uri());
      }
    }
    throw UNSUPPORTED.error(
        ("The log names the file %s, which lies or leads outside the lakehouse. If you trust it, allow"
                + " its folder: Lakehouse.builder().allow(...), or --allow on the command line.")
            .formatted(file));
  }

  public ParquetFile open(AddFile file) {
    return engine.parquet().open(locate(file.path()), file.size(), file.modificationTime());
  }

  /** Caching the parts of a small local file costs more than reading all of it. */
  ParquetFile openOnce(AddFile file) {
    if (root.isRemote() || file.size() <= 0 || file.size() > SMALL_FILE) {
      return open(file);
    }
    Location location = locate(file.path());
    byte[] content = new byte[(int) file.size()];
    try (FileInput input = location.open()) {
      input.read(0, content, 0, content.length);
    } catch (StorageException e) {
      return open(file); // Which tells a lost file from a short one.
    }
    return ParquetFile.of(location, content);
  }

  /** How many rows a file holds, those that its deletion vector marks included. */
  public long physicalRows(AddFile file) {
    return file.statistics().numRecords().orElseGet(() -> open(file).rowCount());
  }

  public long liveRows(AddFile file) {
    DeletionVector vector = file.deletionVector();
    return physicalRows(file) - (vector == null ? 0 : vector.cardinality());
  }

  /** The positions that a file's deletion vector marks. The bitmap is shared: do not change it. */
  public RoaringBitmap deleted(AddFile file) {
    DeletionVector vector = file.deletionVector();
    if (vector == null) {
      return new RoaringBitmap();
    }
    RoaringBitmap cached = engine.deletionVectors().getIfPresent(vector.uniqueId());
    return cached != null ? cached : remember(vector, DeletionVectors.read(vector, this::locate));
  }

  /** Spares the next reader a trip to storage for a vector that is at hand. */
  public RoaringBitmap remember(DeletionVector vector, RoaringBitmap positions) {
    engine.deletionVectors().put(vector.uniqueId(), positions);
    return positions;
  }
}

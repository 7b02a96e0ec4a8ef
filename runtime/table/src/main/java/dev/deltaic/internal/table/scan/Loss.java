package dev.deltaic.internal.table.scan;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_VERSION;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.storage.MissingFileException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why a file of a scan is gone: by a drop, by a vacuum, or by damage.
 *
 * @param tableId null for temporary files
 * @param seen a version of the log from when the scan was made, if one is known
 * @param isOfSeen whether that is the version which the scan reads
 */
record Loss(TableFiles table, @Nullable String tableId, @Nullable Snapshot seen, boolean isOfSeen) {
  <R extends @Nullable Object> R explaining(AddFile file, Supplier<R> read) {
    try {
      return read.get();
    } catch (MissingFileException e) {
      refuseIfGivenUp(file, e);
      throw DAMAGED.error(
          e.getMessage()
              + " A vacuum with too short a retention may have removed it, or one of the table"
              + " that this is a shallow clone of. Put the file back, or restore a version"
              + " that does not need it.",
          e);
    } catch (TableException e) {
      if (e.getCause() instanceof MissingFileException vector) {
        refuseIfGivenUp(file, vector);
      }
      throw e.kind() != DAMAGED
          ? e
          : DAMAGED.error(
              e.getMessage()
                  + " Put the file back from a backup, or restore a version that does not need it.",
              e.getCause());
    }
  }

  /** It is no damage if the table, or the file, was given up since the scan began. */
  private void refuseIfGivenUp(AddFile file, MissingFileException cause) {
    if (tableId != null) {
      table.refuseIfDropped(tableId, seen);
    }
    if (seen != null
        && isOfSeen
        && seen.file(file.key()).isPresent()
        && table.log().latest().flatMap(now -> now.file(file.key())).isEmpty()) {
      throw NO_SUCH_VERSION.error(
          ("Version %s can no longer be read, as a vacuum has removed its files. %s Read a later"
                  + " version, and raise delta.deletedFileRetentionDuration to keep versions for longer.")
              .formatted(seen.version(), cause.getMessage()),
          cause);
    }
  }
}

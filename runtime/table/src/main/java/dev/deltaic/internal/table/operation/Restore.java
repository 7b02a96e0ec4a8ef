package dev.deltaic.internal.table.operation;

import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_VERSION;
import static java.util.Objects.requireNonNull;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.DomainMetadata;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.commit.Domains;
import dev.deltaic.internal.table.commit.Operation;
import dev.deltaic.internal.table.commit.Tally;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.write.Identity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a table's rows, schema and properties those of an earlier version, as a new commit. */
public final class Restore {
  /** These describe the log or what was handed out, neither of which is rolled back. */
  private static final List<String> KEPT_PROPERTIES =
      List.of(
          TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.key(),
          TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.key(),
          TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIME.key(),
          TableProperty.MAX_COLUMN_ID.key(),
          TableProperty.CHECKPOINT_PROTECTION_VERSION.key());

  private Restore() {}

  /** Restores {@code target}, which was asked for by {@code time} if that is given. */
  public static void to(Transaction tx, Snapshot target, @Nullable Instant time) {
    Snapshot current = requireNonNull(tx.base());
    // Spark's REPLACE TABLE changes the id too, but keeps the log.
    if (!current.metadata().id().equals(target.metadata().id())
        && !tx.table().log().stillHolds(target)) {
      throw tx.table().dropped();
    }
    tx.dependOn(Expressions.TRUE);
    List<AddFile> returning = target.filesMissingFrom(current);
    List<AddFile> leaving = current.filesMissingFrom(target);
    requireAllFiles(tx.table(), target);

    tx.commitEvenIfEmpty();
    tx.remove(leaving);
    tx.add(returning);
    tx.raiseProtocol(target.protocol());
    tx.setMetadata(restored(target.metadata(), current.metadata()));
    restoreClustering(tx, target, current);

    Map<String, Long> metrics = new LinkedHashMap<>();
    metrics.put("numRestoredFiles", (long) returning.size());
    metrics.put("restoredFilesSize", AddFile.totalSize(returning));
    metrics.put("numRemovedFiles", (long) leaving.size());
    metrics.put("removedFilesSize", AddFile.totalSize(leaving));
    metrics.put("numOfFilesAfterRestore", (long) target.files().size());
    metrics.put("tableSizeAfterRestore", AddFile.totalSize(target.files()));
    Map<String, String> parameters =
        time == null
            ? Map.of("version", Long.toString(target.version()))
            : Map.of("timestamp", time.toString());
    tx.record(new Operation("RESTORE", parameters, tally -> metrics), new Tally());
  }

  private static void requireAllFiles(TableFiles table, Snapshot target) {
    List<String> paths = target.files().stream().flatMap(file -> file.paths().stream()).toList();
    List<Boolean> present =
        table
            .engine()
            .workers()
            .at(table.root())
            .map(paths, path -> table.locate(path).stat().isPresent());
    if (present.contains(false)) {
      table.refuseIfDropped(target.metadata().id(), target);
      throw NO_SUCH_VERSION.error(
          ("Version %s cannot be restored: its file %s is gone, as after a vacuum. Restore a later"
                  + " version. Nothing was committed.")
              .formatted(target.version(), table.locate(paths.get(present.indexOf(false)))));
    }
  }

  private static Metadata restored(Metadata old, Metadata current) {
    Map<String, String> properties = new LinkedHashMap<>(old.configuration());
    for (String key : KEPT_PROPERTIES) {
      properties.compute(key, (same, value) -> current.configuration().get(key));
    }
    ColumnMapping mapping = old.columnMapping();
    StructType now = current.columnMapping().physical(current.schema());
    List<Field> fields = new ArrayList<>();
    for (Field field : old.schema().fields()) {
      int index = now.indexOf(mapping.physicalName(field));
      fields.add(
          index < 0 ? field : Identity.withFurtherMark(field, current.schema().field(index)));
    }
    return old.withConfiguration(properties).withSchema(new StructType(fields));
  }

  private static void restoreClustering(Transaction tx, Snapshot target, Snapshot current) {
    DomainMetadata then = target.domains().get(Domains.CLUSTERING);
    DomainMetadata now = current.domains().get(Domains.CLUSTERING);
    if (!Objects.equals(then, now)) {
      tx.include(
          then != null
              ? then
              : new DomainMetadata(Domains.CLUSTERING, "{\"clusteringColumns\":[]}", false));
    }
  }
}

package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.scan.ChangeType.DELETE;
import static dev.deltaic.internal.table.scan.ChangeType.INSERT;
import static dev.deltaic.internal.table.scan.ChangeType.UPDATE_POSTIMAGE;
import static dev.deltaic.internal.table.scan.ChangeType.UPDATE_PREIMAGE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.CdcFile;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.changes.Images;
import dev.deltaic.internal.table.changes.Pairing;
import dev.deltaic.internal.table.scan.ChangeType;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.RowSet;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.Vector;
import dev.deltaic.internal.table.write.FileSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes the change data feed of a transaction: its net effect, in which a key that went and came
 * is an update.
 */
final class ChangeFiles {
  private final Transaction tx;
  private final Layout layout;

  private ChangeFiles(Transaction tx) {
    this.tx = tx;
    this.layout = Layout.ofChanges(tx.metadata());
  }

  static List<CdcFile> write(Transaction tx) {
    ChangeFiles changes = new ChangeFiles(tx);
    FileSpec data = tx.dataFiles();
    FileSpec spec =
        new FileSpec(
            changes.layout,
            "_change_data/",
            Set.of(),
            Set.of(),
            data.storesPartitions(),
            data.targetSize());
    return tx.write(spec, changes.rows()).stream()
        .map(file -> new CdcFile(file.path(), file.partitionValues(), file.size()))
        .toList();
  }

  private Cursor<Batch> rows() {
    Scan after = scan(tx.added).without(tx.deleted);
    RowSet gone = goneRows();
    Scan before = scan(gone.files().stream().map(RowSet.InFile::file).toList()).only(gone);
    if (tx.tally.inserted == 0 && tx.tally.deleted() == 0 && tx.removed.isEmpty()) {
      return updates(before, after).map(rows -> label(rows, UPDATE_PREIMAGE, UPDATE_POSTIMAGE));
    }
    boolean hasUpdates = tx.tally.updated() > 0 || tx.operations.size() > 1;
    return Pairing.byKey(before, after, hasUpdates ? tx.key() : StructType.EMPTY)
        .map(rows -> label(rows, DELETE, INSERT));
  }

  /** The rows of a transaction that has nothing but updates, paired as far as can be known. */
  private Cursor<Images> updates(Scan before, Scan after) {
    if (tx.key().size() > 0) {
      return Pairing.byKey(before, after, tx.key());
    }
    Map<Map<String, @Nullable String>, List<AddFile>> old = byPartition(before);
    Map<Map<String, @Nullable String>, List<AddFile>> fresh = byPartition(after);
    if (tx.tally.movesRows || tx.operations.size() > 1 || !old.keySet().equals(fresh.keySet())) {
      // Post-images come first, so that no reader takes neighbours for a pair.
      return Cursor.concat(
          List.of(
              () -> after.batches().map(rows -> new Images(null, rows)),
              () -> before.batches().map(rows -> new Images(rows, null))));
    }
    // One update writes each partition's rows in the order in which it read them.
    return Cursor.<Map<String, @Nullable String>>over(old.keySet())
        .flatMap(
            partition ->
                Pairing.inOrder(
                    before.over(requireNonNull(old.get(partition))).batches(),
                    after.over(requireNonNull(fresh.get(partition))).batches()));
  }

  private static Map<Map<String, @Nullable String>, List<AddFile>> byPartition(Scan scan) {
    return scan.files().stream().collect(groupingBy(AddFile::partitionValues));
  }

  private Scan scan(List<AddFile> files) {
    return tx.scan(files).forCopy().select(tx.metadata().schema());
  }

  /** The rows of the base snapshot that the transaction takes away. */
  private RowSet goneRows() {
    RowSet gone = new RowSet();
    tx.deletedFromBase().forEach(rows -> gone.add(rows.file(), rows.positions()));
    for (AddFile file : tx.removed.values()) {
      gone.add(file, RoaringBitmap.bitmapOfRange(0, tx.table().physicalRows(file)));
    }
    return gone;
  }

  /** As in Spark's files, each post-image follows its pre-image: readers without a key need it. */
  private Batch label(Images rows, ChangeType went, ChangeType came) {
    Batch before = rows.before();
    Batch after = rows.after();
    if (before == null || after == null) {
      return before != null ? label(before, went) : label(requireNonNull(after), came);
    }
    int size = rows.size();
    int[] alternating = new int[2 * size];
    Arrays.setAll(alternating, i -> i / 2 + (i % 2) * size);
    List<Batch> both = List.of(label(before, UPDATE_PREIMAGE), label(after, UPDATE_POSTIMAGE));
    return Batch.concat(layout.logical(), both).take(alternating);
  }

  private Batch label(Batch rows, ChangeType type) {
    List<Vector> columns = new ArrayList<>(rows.columns());
    columns.add(Vector.constant(PrimitiveType.STRING, type.toString(), rows.size()));
    return new Batch(layout.logical(), columns, rows.size());
  }
}

package dev.deltaic.internal.table.commit;

import static java.util.stream.Collectors.toSet;

import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.FileKey;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.scan.RowSet;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.scan.TableFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * Turns a transaction's changes into file actions. A file that loses some rows gets a deletion
 * vector where the table allows them, and is rewritten otherwise.
 */
final class FileChanges {
  private static final long SMALL_FILE = 1 << 20;

  private final Transaction tx;
  private final TableFiles table;
  private final Tally tally;
  private final Map<FileKey, AddFile> adds = new LinkedHashMap<>();
  private final List<AddFile> removes;

  /** Files that stay, and all of their deleted positions. */
  private final List<AddFile> thinned = new ArrayList<>();

  private final List<RoaringBitmap> positions = new ArrayList<>();
  private boolean hasRowDeletes;

  private FileChanges(Transaction tx) {
    this.tx = tx;
    this.table = tx.table();
    this.tally = tx.tally;
    this.removes = new ArrayList<>(tx.removed.values());
    tx.added.forEach(file -> adds.put(file.key(), file));
  }

  static List<Action> of(Transaction tx) {
    return new FileChanges(tx).prepare();
  }

  private List<Action> prepare() {
    takeOutStoredFiles();
    List<AddFile> drafts = takeOutDrafts();
    List<Action> actions = new ArrayList<>();
    boolean derivable = thinned.isEmpty() && (!hasRowDeletes || tx.added.isEmpty());
    if (!derivable && TableProperty.ENABLE_CHANGE_DATA_FEED.of(tx.metadata())) {
      actions.addAll(ChangeFiles.write(tx));
      tally.changeFiles = actions.size();
    }
    rewrite(drafts);
    List<AddFile> marked = List.of();
    if (tx.allowsDeletionVectors()) {
      marked = tx.withDeletionVectors(thinned, positions);
    } else {
      tally.copied += rewrite(thinned);
    }
    count(marked);

    long now = table.engine().clock().millis();
    removes.forEach(file -> actions.add(file.remove(now, tx.changesData)));
    marked.forEach(file -> actions.add(file.withDataChange(tx.changesData)));
    adds.values().forEach(file -> actions.add(file.withDataChange(tx.changesData)));
    return actions;
  }

  private void takeOutStoredFiles() {
    for (RowSet.InFile rows : tx.deletedFromBase()) {
      AddFile file = rows.file();
      hasRowDeletes = true;
      removes.add(file);
      RoaringBitmap all = RoaringBitmap.or(table.deleted(file), rows.positions());
      if (all.getLongCardinality() < table.physicalRows(file)) {
        all.runOptimize();
        thinned.add(file);
        positions.add(all);
      }
    }
  }

  /** The transaction's own files that later steps changed, and the small files of many steps. */
  private List<AddFile> takeOutDrafts() {
    boolean hasManyFiles = tx.operations.size() > 1 && tx.added.size() > 1;
    List<AddFile> drafts =
        tx.added.stream()
            .filter(f -> tx.deleted.in(f) != null || (hasManyFiles && f.size() < SMALL_FILE))
            .toList();
    drafts.forEach(file -> adds.remove(file.key()));
    return drafts;
  }

  /** Copies the surviving rows of files to new ones, and returns their number. */
  private long rewrite(List<AddFile> files) {
    long rows = 0;
    if (!files.isEmpty()) {
      Scan survivors = tx.scan(files).without(tx.deleted).forCopy();
      for (AddFile copy : tx.write(survivors.batches())) {
        adds.put(copy.key(), copy);
        rows += table.physicalRows(copy);
      }
    }
    return rows;
  }

  /** As in Spark, a file that only gets a new vector counts as neither added nor removed. */
  private void count(List<AddFile> marked) {
    Set<String> staying = marked.stream().map(AddFile::path).collect(toSet());
    tally.vectorsAdded = marked.size();
    for (AddFile file : removes) {
      boolean stays = staying.contains(file.path());
      if (file.deletionVector() != null) {
        tally.vectorsRemoved++;
        tally.vectorsUpdated += stays ? 1 : 0;
      }
      if (!stays) {
        tally.filesRemoved++;
        tally.bytesRemoved += file.size();
      }
    }
    tally.filesAdded = adds.size();
    tally.bytesAdded = AddFile.totalSize(adds.values());
  }
}

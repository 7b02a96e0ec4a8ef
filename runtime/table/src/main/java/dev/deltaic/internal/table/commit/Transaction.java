package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.base.TableException.Kind.CONSTRAINT;
import static java.util.stream.Collectors.toSet;

import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.FileKey;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.Protocol;
import dev.deltaic.internal.table.action.TableFeature;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.deletion.DeletionVector;
import dev.deltaic.internal.table.deletion.DeletionVectors;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.RowSet;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.write.DataWriter;
import dev.deltaic.internal.table.write.FileSpec;
import dev.deltaic.internal.table.write.NewFiles;
import dev.deltaic.internal.table.write.RowRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One attempt at a commit: the snapshot that it started from, what it has read, and the changes so
 * far, which its own scans see. Rows are only marked as deleted here; how to remove them is decided
 * once, when the commit is prepared. One thread uses it at a time.
 */
public final class Transaction {
  /** Past this many filters, testing each against other commits costs more than it saves. */
  private static final int MAX_READS = 1000;

  private final TableFiles table;
  private final @Nullable Snapshot base;
  private final List<String> key;
  private final NewFiles newFiles;
  private final Finishing finishing;
  private final Protocol baseProtocol;
  private final Metadata baseMetadata;
  private Protocol protocol;
  private Layout layout;
  private boolean finishesAtOnce;

  final List<Expression> reads = new ArrayList<>();
  final List<Operation> operations = new ArrayList<>();
  final List<AddFile> added = new ArrayList<>();
  final Map<FileKey, AddFile> removed = new LinkedHashMap<>();
  final List<Action> otherActions = new ArrayList<>();
  final Tally tally = new Tally();
  RowSet deleted = new RowSet();
  boolean changesData = true;
  boolean commitsIfEmpty;

  /** A null base is a table that this transaction will create, as version 0, before it commits. */
  Transaction(
      TableFiles table,
      @Nullable Snapshot base,
      Protocol protocol,
      Metadata metadata,
      List<String> key,
      NewFiles newFiles,
      Finishing finishing) {
    this.table = table;
    this.base = base;
    this.key = key;
    this.newFiles = newFiles;
    this.finishing = finishing;
    this.baseProtocol = protocol;
    this.baseMetadata = metadata;
    this.protocol = protocol;
    this.layout = Layout.of(metadata);
  }

  public TableFiles table() {
    return table;
  }

  public @Nullable Snapshot base() {
    return base;
  }

  public Protocol protocol() {
    return protocol;
  }

  public Metadata metadata() {
    return layout.metadata();
  }

  /** The key's columns, as the table spells them. */
  public StructType key() {
    return metadata().schema().named(key);
  }

  /** The live files, those that this transaction has marked rows in among them. */
  public List<AddFile> files() {
    List<AddFile> before = base == null ? List.of() : base.files();
    if (added.isEmpty() && removed.isEmpty()) {
      return before;
    }
    return Stream.concat(
            before.stream().filter(file -> !removed.containsKey(file.key())), added.stream())
        .toList();
  }

  /** The table as changed so far. The commit will depend on whatever this scan is run for. */
  public Scan scan() {
    return scan(files()).without(deleted).observedBy(this::dependOn);
  }

  /** A scan of some files, among which may be those that were just written. */
  Scan scan(List<AddFile> files) {
    finishing.await();
    return new Scan(table, layout, files).ofVersion(base);
  }

  /**
   * For steps whose failure may be caught: each write then waits for its files, so that one that
   * fails does so before it is added.
   */
  public void finishFilesAtOnce() {
    finishesAtOnce = true;
  }

  /** Makes it a conflict if another commit changes rows that match the filter. */
  public synchronized void dependOn(Expression filter) {
    if (filter == Expressions.TRUE || reads.size() == MAX_READS) {
      reads.clear();
      reads.add(Expressions.TRUE);
    } else if (reads.isEmpty() || reads.get(0) != Expressions.TRUE) {
      reads.add(filter);
    }
  }

  /** The rules for new rows that come with these columns. */
  public RowRules rulesFor(StructType supplied) {
    return new RowRules(
        layout, supplied, key, table.engine().zone(), table.engine().clock().instant());
  }

  /**
   * Writes whole rows to files, which are part of the table only once they are added. They become
   * durable meanwhile, so until the attempt ends they can be read only through {@link #scan()}.
   */
  public List<AddFile> write(Cursor<Batch> rows) {
    return finishesAtOnce
        ? write(dataFiles(), rows)
        : DataWriter.write(table.engine(), dataFiles(), newFiles, finishing::create, rows);
  }

  /** Writes files that are durable, and can be read in any way, when this returns. */
  public List<AddFile> write(FileSpec spec, Cursor<Batch> rows) {
    return DataWriter.write(table.engine(), spec, newFiles, rows);
  }

  public FileSpec dataFiles() {
    Set<String> keyColumns = key().names().stream().map(layout::physicalName).collect(toSet());
    Set<List<String>> statistics = new HashSet<>(Domains.clusteringColumns(base));
    keyColumns.forEach(column -> statistics.add(List.of(column)));
    return new FileSpec(
        layout,
        "",
        keyColumns,
        statistics,
        protocol.supports(TableFeature.MATERIALIZE_PARTITION_COLUMNS),
        TableProperty.TARGET_FILE_SIZE.of(metadata()));
  }

  public boolean allowsDeletionVectors() {
    return protocol.supports(TableFeature.DELETION_VECTORS)
        && TableProperty.ENABLE_DELETION_VECTORS.of(metadata());
  }

  /** Writes all the deleted positions of each file, and gives the files under those vectors. */
  public List<AddFile> withDeletionVectors(List<AddFile> files, List<RoaringBitmap> positions) {
    if (files.isEmpty()) {
      return List.of();
    }
    List<DeletionVector> vectors =
        DeletionVectors.write(name -> finishing.create(newFiles.add(name)), positions);
    List<AddFile> marked = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      table.remember(vectors.get(i), positions.get(i));
      AddFile file = files.get(i);
      marked.add(file.withDeletionVector(vectors.get(i), table.physicalRows(file)));
    }
    return marked;
  }

  public void add(List<AddFile> files) {
    added.addAll(files);
  }

  /** Takes whole files out of the table. */
  public void remove(List<AddFile> files) {
    if (!files.isEmpty()) {
      requireRowsMayGo();
    }
    Set<FileKey> own = added.stream().map(AddFile::key).collect(toSet());
    Set<FileKey> going = files.stream().map(AddFile::key).collect(toSet());
    files.stream().filter(f -> !own.contains(f.key())).forEach(f -> removed.put(f.key(), f));
    added.removeIf(file -> going.contains(file.key()));
  }

  public void delete(RowSet rows) {
    if (!rows.isEmpty()) {
      requireRowsMayGo();
      deleted = deleted.union(rows);
    }
  }

  private void requireRowsMayGo() {
    if (changesData && TableProperty.APPEND_ONLY.of(baseMetadata)) {
      throw CONSTRAINT.error(
          "The table is append-only (delta.appendOnly), so no row can be changed or removed."
              + " Nothing was committed.");
    }
  }

  /** Declares that the files to be added and removed hold the same rows. */
  public void rearrangeOnly() {
    changesData = false;
  }

  /** Makes a new version even if nothing changes. */
  public void commitEvenIfEmpty() {
    commitsIfEmpty = true;
  }

  /** Replaces the metadata, and raises the protocol if the change needs that. */
  public void setMetadata(Metadata metadata) {
    if (!metadata.equals(metadata())) {
      protocol = Features.raise(protocol, metadata(), metadata);
      layout = Layout.of(metadata);
    }
  }

  public void raiseProtocol(Protocol needed) {
    protocol = protocol.union(needed);
  }

  /** Adds an action that is not about files, metadata or protocol. */
  public void include(Action action) {
    otherActions.add(action);
  }

  /** Notes, for history, a step that has succeeded. */
  public void record(Operation operation, Tally rows) {
    operations.add(operation);
    tally.addRows(rows);
  }

  /** The deleted rows of the base snapshot's files, but for files that go whole. */
  List<RowSet.InFile> deletedFromBase() {
    return deleted.files().stream()
        .filter(rows -> base != null && base.file(rows.file().key()).isPresent())
        .filter(rows -> !removed.containsKey(rows.file().key()))
        .toList();
  }

  public NewFiles newFiles() {
    return newFiles;
  }

  Protocol baseProtocol() {
    return baseProtocol;
  }

  Metadata baseMetadata() {
    return baseMetadata;
  }

  Layout layout() {
    return layout;
  }
}

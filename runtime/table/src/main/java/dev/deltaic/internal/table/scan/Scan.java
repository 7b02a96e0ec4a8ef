package dev.deltaic.internal.table.scan;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.expression.sql.Sql;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.parquet.read.Coverage;
import dev.deltaic.internal.table.parquet.read.ParquetFile;
import dev.deltaic.internal.table.parquet.read.ParquetReader;
import dev.deltaic.internal.table.parquet.read.RowRange;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A read of some files' rows, described step by step and run any number of times. Rows come in the
 * order of the files and of their positions. Scans are immutable.
 */
public final class Scan {
  /** Some rows of a file, and a reader that holds their pages if those were fetched ahead. */
  private record Piece(FileScan file, RowRange range, @Nullable ParquetReader holder) {
    Piece fetched() {
      return new Piece(file, range, file.fetch(range));
    }

    @Nullable Rows read() {
      return file.read(range, holder);
    }
  }

  private final TableFiles table;
  private final Layout layout;
  private List<AddFile> files;
  private StructType columns;
  private Expression filter = Expressions.TRUE;
  private RowSet without = new RowSet();
  private @Nullable RowSet only;
  private boolean exact;
  private boolean isLastRead;
  private Consumer<Expression> observer = filter -> {};
  private Loss loss;

  /** All rows of these files, with all of the table's visible columns. */
  public Scan(TableFiles table, Layout layout, List<AddFile> files) {
    this.table = table;
    this.layout = layout;
    this.files = files;
    this.columns = layout.metadata().schema();
    this.loss = new Loss(table, layout.metadata().id(), table.log().cached(), false);
  }

  /**
   * Reads these columns. They may leave out nested fields and have wider types than the table's,
   * and one that the table lacks is null.
   */
  public Scan select(StructType columns) {
    return with(scan -> scan.columns = columns);
  }

  /** Reads the table's columns of these names. */
  public Scan select(List<String> names) {
    StructType schema = layout.metadata().schema();
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      Field field = schema.find(name).orElse(null);
      if (field == null || fields.contains(field)) {
        throw INVALID_REQUEST.error(
            "The column '%s' is %s. The columns are: %s."
                .formatted(
                    name,
                    field == null ? "not in the table" : "named twice",
                    String.join(", ", schema.names())));
      }
      fields.add(field);
    }
    return select(new StructType(fields));
  }

  /** Reads rows as they must be read to be written again: hidden columns too, no text repaired. */
  public Scan forCopy() {
    return select(layout.logical()).with(scan -> scan.exact = true);
  }

  /** Reads files that are about to be replaced, and so need not be cached. */
  public Scan forTheLastTime() {
    return with(scan -> scan.isLastRead = true);
  }

  public Scan where(Expression condition) {
    return with(scan -> scan.filter = Expressions.and(filter, condition));
  }

  /** Keeps the rows for which a Spark SQL condition is true. */
  public Scan where(String sql) {
    return where(
        Sql.predicate(
            sql,
            layout.metadata().schema(),
            table.engine().zone(),
            table.engine().clock().instant()));
  }

  public Scan without(RowSet rows) {
    return with(scan -> scan.without = without.union(rows));
  }

  /** Reads no rows but these. */
  public Scan only(RowSet rows) {
    return with(
        scan -> {
          scan.only = rows;
          scan.files = files.stream().filter(file -> rows.in(file) != null).toList();
        });
  }

  /** Reads other files in the same way. */
  public Scan over(List<AddFile> files) {
    return with(scan -> scan.files = files);
  }

  /** Reports the filter whenever the scan runs, so that a transaction knows what it depends on. */
  public Scan observedBy(Consumer<Expression> observer) {
    return with(scan -> scan.observer = observer);
  }

  /** Tells the version that is read, whose files a vacuum may since have removed. */
  public Scan ofVersion(@Nullable Snapshot version) {
    return with(scan -> scan.loss = new Loss(table, layout.metadata().id(), version, true));
  }

  /** Tells that the files belong to no table. */
  public Scan ofTemporaryFiles() {
    return with(scan -> scan.loss = new Loss(table, null, null, false));
  }

  private Scan with(Consumer<Scan> change) {
    Scan copy = new Scan(table, layout, files);
    copy.columns = columns;
    copy.filter = filter;
    copy.without = without;
    copy.only = only;
    copy.exact = exact;
    copy.isLastRead = isLastRead;
    copy.observer = observer;
    copy.loss = loss;
    change.accept(copy);
    return copy;
  }

  public TableFiles table() {
    return table;
  }

  public Layout layout() {
    return layout;
  }

  public StructType columns() {
    return columns;
  }

  public List<AddFile> files() {
    return files;
  }

  public Expression filter() {
    return filter;
  }

  public Cursor<Rows> rows() {
    return map(rows -> rows);
  }

  public Cursor<Batch> batches() {
    return map(Rows::batch);
  }

  /** Runs the scan, applying {@code convert} on the workers to each batch, none of them empty. */
  public <R> Cursor<R> map(Function<Rows, ? extends R> convert) {
    FileFilter fileFilter = start();
    Cursor<Piece> pieces =
        open(fileFilter)
            .flatMap(file -> Cursor.over(file.pieces()).map(range -> new Piece(file, range, null)));
    Workers workers = table.engine().workers().at(table.root());
    if (table.root().isRemote() && only == null && fileFilter.dataColumns().isEmpty()) {
      // All pages are needed, so many threads can wait for them while one for each core decodes.
      int ahead = 8 * workers.parallelism();
      pieces =
          workers.map(pieces, ahead, piece -> loss.explaining(piece.file.file(), piece::fetched));
      workers = table.engine().workers();
    }
    return workers
        .map(
            pieces,
            piece ->
                Optional.ofNullable(loss.explaining(piece.file.file(), piece::read))
                    .<R>map(convert))
        .map(result -> result.orElse(null));
  }

  /** Counts rows, by the log alone in files where all of them match. */
  public long count() {
    FileFilter fileFilter = start();
    List<AddFile> toRead = new ArrayList<>();
    long count = 0;
    for (AddFile file : candidates(fileFilter)) {
      if (only == null && without.in(file) == null && fileFilter.allMatch(file)) {
        count += loss.explaining(file, () -> table.liveRows(file));
      } else {
        toRead.add(file);
      }
    }
    try (Cursor<Integer> sizes = over(toRead).select(StructType.EMPTY).map(Rows::size)) {
      return count + sizes.stream().mapToLong(size -> size).sum();
    }
  }

  /** What the scan would read and skip. It reads footers and indexes, but no rows. */
  public ScanPlan plan() {
    FileFilter fileFilter = start();
    List<AddFile> inPartitions = files.stream().filter(fileFilter::partitionMayMatch).toList();
    List<FileScan> opened = open(fileFilter).toList();
    List<AddFile> read = opened.stream().map(FileScan::file).toList();
    List<Coverage> coverage = table.engine().workers().map(opened, FileScan::coverage);
    return new ScanPlan(
        partitionCount(inPartitions),
        partitionCount(files) - partitionCount(inPartitions),
        read.size(),
        inPartitions.size() - read.size(),
        read.stream().mapToLong(table::physicalRows).sum(),
        opened.stream().flatMap(file -> file.pieces().stream()).mapToLong(RowRange::count).sum(),
        coverage.stream().reduce(Coverage.NONE, Coverage::plus));
  }

  private static long partitionCount(List<AddFile> files) {
    return files.stream()
        .map(AddFile::partitionValues)
        .filter(values -> !values.isEmpty())
        .distinct()
        .count();
  }

  private FileFilter start() {
    observer.accept(filter);
    return new FileFilter(layout, filter, table.engine().zone());
  }

  /** The files that the log cannot rule out. */
  public List<AddFile> candidates() {
    return candidates(start());
  }

  private List<AddFile> candidates(FileFilter fileFilter) {
    if (filter == Expressions.TRUE) {
      return files;
    }
    List<AddFile> left = table.engine().fileBlocks().candidates(files, fileFilter);
    table.activity().filesSkipped(files.size() - left.size());
    return left;
  }

  private Cursor<FileScan> open(FileFilter fileFilter) {
    Projection projection = new Projection(layout, columns, fileFilter.dataColumns());
    return table
        .engine()
        .workers()
        .at(table.root())
        .map(
            Cursor.<AddFile>over(candidates(fileFilter)),
            file -> {
              table.activity().fileRead();
              return loss.explaining(file, () -> new FileScan(this, projection, fileFilter, file));
            });
  }

  ParquetFile parquet(AddFile file) {
    return isLastRead ? table.openOnce(file) : table.open(file);
  }

  RoaringBitmap hiddenIn(AddFile file) {
    RoaringBitmap more = without.in(file);
    return more == null ? table.deleted(file) : RoaringBitmap.or(table.deleted(file), more);
  }

  @Nullable RoaringBitmap onlyIn(AddFile file) {
    return only == null ? null : only.in(file);
  }

  boolean isExact() {
    return exact;
  }
}

package dev.deltaic.internal.table.scan;

import static java.util.Objects.requireNonNull;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.expression.Skipping;
import dev.deltaic.internal.table.parquet.read.Coverage;
import dev.deltaic.internal.table.parquet.read.ParquetFile;
import dev.deltaic.internal.table.parquet.read.ParquetReader;
import dev.deltaic.internal.table.parquet.read.ReadOptions;
import dev.deltaic.internal.table.parquet.read.RowRange;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.Selection;
import dev.deltaic.internal.table.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One file's share of a scan: its pieces, which can be read in any order and at once. */
final class FileScan {
  private final Layout layout;
  private final Projection projection;
  private final FileFilter fileFilter;
  private final AddFile file;
  private final Expression filter;
  private final RoaringBitmap hidden;
  private final @Nullable RoaringBitmap only;
  private final ParquetReader filterReader;
  private final ParquetReader remainingReader;
  private final ParquetReader wholeReader;
  private final List<RowRange> pieces;

  FileScan(Scan scan, Projection projection, FileFilter fileFilter, AddFile file) {
    this.layout = scan.layout();
    this.projection = projection;
    this.fileFilter = fileFilter;
    this.file = file;
    this.filter = fileFilter.allMatch(file) ? Expressions.TRUE : fileFilter.inside(file);
    this.hidden = scan.hiddenIn(file);
    this.only = scan.onlyIn(file);

    ParquetFile parquet = scan.parquet(file);
    ReadOptions options = new ReadOptions(layout.resolvesById(), scan.isExact());
    ParquetReader filtered = parquet.reader(projection.filterColumns, options);
    boolean isLookUp =
        projection.filterColumns.names().stream()
            .allMatch(column -> Skipping.requiredValues(filter, List.of(column)).isPresent());
    this.filterReader = isLookUp ? filtered.probing() : filtered;
    this.remainingReader = parquet.reader(projection.remainingColumns, options);
    // Pieces are sized for all the columns that they will hold.
    if (projection.filterColumns.size() == 0) {
      this.wholeReader = remainingReader;
    } else if (projection.remainingColumns.size() == 0) {
      this.wholeReader = filtered;
    } else {
      this.wholeReader = parquet.reader(projection.fileColumns, options);
    }
    this.pieces = wholeReader.ranges(filter);
  }

  AddFile file() {
    return file;
  }

  List<RowRange> pieces() {
    return pieces;
  }

  Coverage coverage() {
    return wholeReader.coverage(pieces);
  }

  /**
   * Waits for the pages that a piece needs without a filter, and gives a reader that holds them.
   */
  @Nullable ParquetReader fetch(RowRange piece) {
    return hidden.contains(piece.start(), piece.end()) ? null : remainingReader.fetching(piece);
  }

  /** The matching rows of a piece, or null if it has none. */
  @Nullable Rows read(RowRange piece, @Nullable ParquetReader fetched) {
    ParquetReader remaining = fetched == null ? remainingReader : fetched;
    int[] rows = visibleRows(piece);
    if (rows != null && rows.length == 0) {
      return null;
    }
    Batch filtered = read(filterReader, piece, rows);
    if (filter != Expressions.TRUE) {
      int[] matching = filter.matching(filtered);
      if (matching.length == 0) {
        return null;
      } else if (matching.length < filtered.size()) {
        rows = rows == null ? matching : Selection.pick(rows, matching);
        filtered = filtered.take(matching);
      }
    }
    return new Rows(
        file, piece.start(), rows, assemble(filtered, read(remaining, piece, rows), piece, rows));
  }

  /** The offsets of a piece's rows that are neither deleted nor left out, or null for all. */
  private int @Nullable [] visibleRows(RowRange piece) {
    long start = piece.start();
    long end = start + piece.count();
    if (only == null && (hidden.isEmpty() || !hidden.intersects(start, end))) {
      return null;
    }
    RoaringBitmap visible = RoaringBitmap.bitmapOfRange(start, end);
    if (only != null) {
      visible.and(only);
    }
    visible.andNot(hidden);
    int[] rows = visible.toArray();
    for (int i = 0; i < rows.length; i++) {
      rows[i] -= (int) start;
    }
    return rows;
  }

  private static Batch read(ParquetReader reader, RowRange piece, int @Nullable [] rows) {
    return rows == null ? reader.read(piece) : reader.read(piece, rows);
  }

  private Batch assemble(Batch filtered, Batch remaining, RowRange piece, int @Nullable [] rows) {
    int size = remaining.size();
    List<Vector> columns = new ArrayList<>(projection.output.size());
    for (int i = 0; i < projection.output.size(); i++) {
      Field field = projection.output.field(i);
      Vector values =
          switch (projection.origins[i]) {
            case FILTER -> filtered.column(projection.places[i]);
            case FILE -> remaining.column(projection.places[i]);
            case PARTITION ->
                Vector.constant(
                    field.type(),
                    fileFilter.partitionValue(file, field.name(), field.type()),
                    size);
          };
      if (file.baseRowId() != null && layout.isRowId(field.name())) {
        long first = file.baseRowId() + piece.start();
        values = fillNulls(values, row -> first + (rows == null ? row : rows[row]));
      } else if (file.defaultRowCommitVersion() != null && layout.isRowVersion(field.name())) {
        values = fillNulls(values, row -> requireNonNull(file.defaultRowCommitVersion()));
      }
      columns.add(Projection.relabel(values, field.type()));
    }
    return new Batch(projection.output, columns, size);
  }

  /** A tracked row that was never rewritten has its id and version in the log, not the file. */
  private static Vector fillNulls(Vector stored, IntToLongFunction fromLog) {
    long[] values = new long[stored.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] =
          stored.isNull(row) ? fromLog.applyAsLong(row) : ((LongVector) stored).values()[row];
    }
    return new LongVector(stored.type(), values, null, values.length);
  }
}

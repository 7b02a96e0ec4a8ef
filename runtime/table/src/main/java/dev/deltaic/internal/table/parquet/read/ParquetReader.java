package dev.deltaic.internal.table.parquet.read;

import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of a file, at any rows and from any number of threads. A column or field that
 * the file lacks is null. Each call opens the file at most once, and closes it again.
 */
public final class ParquetReader {
  /** A longer range is part of a scan, whose pages would only flush the cache. */
  private static final int MAX_PROBED_ROWS = 8192;

  private final ParquetFile file;
  private final StructType columns;
  private final ReadOptions options;
  private final FieldReader.Struct root;
  private final List<Node> leaves;
  private final boolean probes;
  private final @Nullable Map<Integer, RemoteBytes.Block> fetched;

  ParquetReader(ParquetFile file, StructType columns, ReadOptions options) {
    this.file = file;
    this.columns = columns;
    this.options = options;
    Planner planner = new Planner(file.footer, options);
    root = planner.plan(columns);
    leaves = planner.leaves;
    probes = false;
    fetched = null;
  }

  private ParquetReader(
      ParquetReader plain, boolean probes, @Nullable Map<Integer, RemoteBytes.Block> fetched) {
    file = plain.file;
    columns = plain.columns;
    options = plain.options;
    root = plain.root;
    leaves = plain.leaves;
    this.probes = probes;
    this.fetched = fetched;
  }

  /** The same reader for columns that are looked up by value, whose small pages are cached. */
  public ParquetReader probing() {
    return new ParquetReader(this, true, fetched);
  }

  /** Waits for the remote pages of a range, and gives a reader of that range which holds them. */
  public ParquetReader fetching(RowRange range) {
    return file.access(
        source -> {
          Prefetch.range(file, source, leaves, range);
          return new ParquetReader(this, probes, source.held());
        });
  }

  /**
   * The ascending ranges that may hold rows for which {@code filter} is true, each small enough to
   * read at once. The filter names this reader's columns.
   */
  public List<RowRange> ranges(Expression filter) {
    return file.access(
        source -> {
          RangeCutter cutter = new RangeCutter(file, source, leaves);
          new Pruner(file, source, root, filter, cutter).prune();
          List<RowRange> ranges = cutter.finish();
          Prefetch.lookup(file, source, leaves, filter, ranges);
          return ranges;
        });
  }

  /** What reading these ranges touches. It reads page indexes, but no values. */
  public Coverage coverage(List<RowRange> ranges) {
    return file.access(source -> Coverage.of(file, source, leaves, ranges));
  }

  public Batch read(RowRange range) {
    return read(range, new int[] {0, range.count()}, range.count());
  }

  /** Reads only the rows at the given ascending offsets from the start of the range. */
  public Batch read(RowRange range, int[] rows) {
    int[] runs = new int[2 * rows.length];
    int size = 0;
    for (int row : rows) {
      int end = size == 0 ? 0 : runs[size - 1];
      if (row < end || row >= range.count()) {
        throw new IllegalArgumentException("Offsets must ascend within " + range + ".");
      } else if (size == 0 || row > end) {
        runs[size] = row;
        size += 2;
      }
      runs[size - 1] = row + 1;
    }
    return read(range, Arrays.copyOf(runs, size), rows.length);
  }

  private Batch read(RowRange range, int[] runs, int rows) {
    Footer footer = file.footer;
    Objects.checkFromIndexSize(range.start(), range.count(), footer.rowCount());
    if (rows == 0) {
      return Batch.of(columns, List.of());
    }
    int group = footer.groupOf(range.start());
    if (range.end() > footer.groupStarts[group + 1]) {
      throw new IllegalArgumentException(range + " is not within one row group.");
    }
    int first = (int) (range.start() - footer.groupStarts[group]);
    for (int i = 0; i < runs.length; i++) {
      runs[i] += first;
    }
    return file.access(
        source -> {
          if (fetched != null) {
            source.hold(fetched);
          } else {
            Prefetch.rows(file, source, leaves, group, runs);
          }
          Request request =
              new Request(
                  file,
                  source,
                  group,
                  runs,
                  rows,
                  range.count(),
                  probes && range.count() <= MAX_PROBED_ROWS);
          return new Batch(columns, root.readColumns(request), rows);
        });
  }
}

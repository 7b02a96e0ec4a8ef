package dev.deltaic.benchmark.kernel;

import static io.delta.kernel.internal.util.Utils.singletonCloseableIterator;
import static io.delta.kernel.internal.util.Utils.toCloseableIterator;

import dev.deltaic.benchmark.Digest;
import dev.deltaic.benchmark.Order;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.Scan;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionBuilder;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The steps that Kernel leaves to a connector, with one file to each core. */
final class KernelTable {
  /** The rows that go into one file. */
  private record Part(Map<String, Literal> partition, List<?> entities) {}

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Engine engine;
  private final Path path;
  private final Table table;
  private final Set<String> followed = new HashSet<>();

  KernelTable(Engine engine, Path path) {
    this.engine = engine;
    this.path = path;
    this.table = Table.forPath(engine, path.toString());
  }

  void append(List<Property> columns, List<?> entities) {
    Optional<Property> key = columns.stream().filter(Property::isPartitionKey).findAny();
    TransactionBuilder builder =
        table.createTransactionBuilder(engine, "benchmark", Operation.WRITE);
    if (!Files.exists(path)) {
      builder =
          builder
              .withSchema(engine, Property.schema(columns))
              .withPartitionColumns(
                  engine, key.stream().map(day -> day.field().getName()).toList());
    }
    Transaction transaction = builder.build(engine);
    Row state = transaction.getTransactionState(engine);
    List<Row> actions =
        key.map(day -> byDay(day, entities)).orElseGet(() -> byCore(entities)).parallelStream()
            .flatMap(part -> write(state, columns, part).stream())
            .toList();
    transaction
        .commit(engine, CloseableIterable.inMemoryIterable(toCloseableIterator(actions.iterator())))
        .getPostCommitHooks()
        .forEach(this::runIfCheckpoint);
  }

  /**
   * Applies a reader to the batches of each file that may match. Kernel skips files and row groups
   * by the filter, but leaves the rows to the reader.
   */
  <T> List<T> read(
      Optional<Predicate> filter, Function<CloseableIterator<ColumnarBatch>, T> reader) {
    Scan scan = scan(filter);
    return read(scan, files(scan), reader);
  }

  /** Reads only two columns, which the reader finds in this order. */
  <T> List<T> read(int first, int second, Function<CloseableIterator<ColumnarBatch>, T> reader) {
    Snapshot snapshot = table.getLatestSnapshot(engine);
    StructType all = snapshot.getSchema();
    StructType columns = new StructType().add(all.at(first)).add(all.at(second));
    Scan scan = snapshot.getScanBuilder().withReadSchema(columns).build();
    return read(scan, files(scan), reader);
  }

  /** Reads the files that the last call did not. */
  <T> List<T> readNew(Function<CloseableIterator<ColumnarBatch>, T> reader) {
    Scan scan = scan(Optional.empty());
    List<Row> fresh =
        files(scan).stream()
            .filter(file -> followed.add(InternalScanFileUtils.getAddFileStatus(file).getPath()))
            .toList();
    return read(scan, fresh, reader);
  }

  /** From the log's statistics. */
  long count(long version) {
    ScanImpl scan =
        (ScanImpl) table.getSnapshotAsOfVersion(engine, version).getScanBuilder().build();
    return Utils.intoRows(scan.getScanFiles(engine, true)).toInMemoryList().stream()
        .map(file -> new AddFile(file.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))
        .mapToLong(add -> add.getNumRecords().orElseThrow())
        .sum();
  }

  private <T> List<T> read(
      Scan scan, List<Row> files, Function<CloseableIterator<ColumnarBatch>, T> reader) {
    Row state = scan.getScanState(engine);
    return files.parallelStream()
        .map(file -> read(state, file, scan.getRemainingFilter(), reader))
        .toList();
  }

  Order first() {
    Scan scan = scan(Optional.empty());
    return read(
        scan.getScanState(engine),
        files(scan).get(0),
        Optional.empty(),
        batches -> {
          if (!batches.hasNext()) {
            throw new NoSuchElementException("The first file of " + path + " is empty");
          }
          return OrderBatch.read(batches.next(), 0);
        });
  }

  /** Works on the batches' columns, which is quicker than going through rows. */
  Digest listFiles() {
    long count = 0;
    long bytes = 0;
    try (CloseableIterator<FilteredColumnarBatch> batches =
        scan(Optional.empty()).getScanFiles(engine)) {
      while (batches.hasNext()) {
        FilteredColumnarBatch batch = batches.next();
        ColumnVector adds = batch.getData().getColumnVector(InternalScanFileUtils.ADD_FILE_ORDINAL);
        ColumnVector sizes = adds.getChild(((StructType) adds.getDataType()).indexOf("size"));
        ColumnVector live = batch.getSelectionVector().orElse(null);
        for (int row = 0; row < adds.getSize(); row++) {
          if (live == null || (!live.isNullAt(row) && live.getBoolean(row))) {
            count++;
            bytes += sizes.getLong(row);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Digest(count, bytes);
  }

  private static List<Part> byCore(List<?> entities) {
    int share = (entities.size() + CORES - 1) / CORES;
    return IntStream.iterate(0, from -> from < entities.size(), from -> from + share)
        .mapToObj(from -> entities.subList(from, Math.min(entities.size(), from + share)))
        .map(part -> new Part(Map.of(), part))
        .toList();
  }

  private static List<Part> byDay(Property day, List<?> entities) {
    List<Part> parts = new ArrayList<>();
    entities.parallelStream()
        .collect(Collectors.groupingBy(day.getter()))
        .forEach(
            (date, part) -> {
              Literal value = Literal.ofDate((int) ((LocalDate) date).toEpochDay());
              parts.add(new Part(Map.of(day.field().getName(), value), part));
            });
    return parts;
  }

  private List<Row> write(Row state, List<Property> columns, Part part) {
    DataWriteContext context = Transaction.getWriteContext(engine, state, part.partition());
    FilteredColumnarBatch batch =
        new FilteredColumnarBatch(new EntityBatch(columns, part.entities()), Optional.empty());
    try (CloseableIterator<DataFileStatus> files =
        engine
            .getParquetHandler()
            .writeParquetFiles(
                context.getTargetDirectory(),
                Transaction.transformLogicalData(
                    engine, state, singletonCloseableIterator(batch), part.partition()),
                context.getStatisticsColumns())) {
      return Transaction.generateAppendActions(engine, state, files, context).toInMemoryList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The other hooks write checksum files, which are optional. */
  private void runIfCheckpoint(PostCommitHook hook) {
    try {
      if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
        hook.threadSafeInvoke(engine);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Scan scan(Optional<Predicate> filter) {
    ScanBuilder builder = table.getLatestSnapshot(engine).getScanBuilder();
    return filter.map(builder::withFilter).orElse(builder).build();
  }

  private List<Row> files(Scan scan) {
    return Utils.intoRows(scan.getScanFiles(engine)).toInMemoryList();
  }

  /** Kernel writes no deletion vectors, so its own tables have no rows to leave out. */
  private <T> T read(
      Row state,
      Row file,
      Optional<Predicate> filter,
      Function<CloseableIterator<ColumnarBatch>, T> reader) {
    try (CloseableIterator<FileReadResult> physical =
        engine
            .getParquetHandler()
            .readParquetFiles(
                singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                ScanStateRow.getPhysicalDataReadSchema(state),
                filter)) {
      return reader.apply(
          Scan.transformPhysicalData(engine, state, file, physical.map(FileReadResult::getData))
              .map(FilteredColumnarBatch::getData));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.deltaic.internal.table.write;

import static dev.deltaic.internal.table.base.TableException.Kind.SCHEMA_MISMATCH;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.FileStatistics;
import dev.deltaic.internal.table.action.LogPaths;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.parquet.read.CachedOutput;
import dev.deltaic.internal.table.parquet.write.EncodedRowGroup;
import dev.deltaic.internal.table.parquet.write.FileSummary;
import dev.deltaic.internal.table.parquet.write.ParquetWriter;
import dev.deltaic.internal.table.parquet.write.RowGroupEncoder;
import dev.deltaic.internal.table.scan.Chunks;
import dev.deltaic.internal.table.scan.Engine;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.write.Partitioner.Share;
import dev.deltaic.internal.table.write.RowGroups.Group;
import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as durable Parquet files, by partition and in bounded memory. Workers encode the row
 * groups, and the calling thread appends them in order.
 */
public final class DataWriter {
  private static final int MAX_OPEN_FILES = 400;

  /** Splitting more rows at once gives each partition shares that are worth their overhead. */
  private static final long SPLIT_BYTES = 4 << 20;

  private record Encoded(List<@Nullable String> partition, EncodedRowGroup rows, boolean alone) {}

  private final Engine engine;
  private final FileSpec spec;
  private final NewFiles newFiles;
  private final Function<Location, FileOutput> create;
  private final StructType physical;
  private final Partitioner partitioner;
  private final List<AddFile> written = new ArrayList<>();

  /** By partition, the least recently used first. */
  private final Map<List<@Nullable String>, OpenFile> open = new LinkedHashMap<>(16, 0.75f, true);

  private DataWriter(
      Engine engine, FileSpec spec, NewFiles newFiles, Function<Location, FileOutput> create) {
    this.engine = engine;
    this.spec = spec;
    this.newFiles = newFiles;
    this.create = create;
    Layout layout = spec.layout();
    StructType stored =
        layout.logical().filter(f -> spec.storesPartitions() || !layout.isPartition(f.name()));
    if (stored.size() == 0) {
      throw SCHEMA_MISMATCH.error("Every column is a partition column. At least one must not be.");
    }
    List<String> names = stored.names().stream().map(layout::physicalName).toList();
    this.physical = layout.physical().filter(field -> names.contains(field.name()));
    this.partitioner = new Partitioner(layout.metadata().partitionColumns(), stored);
  }

  /** Writes and closes {@code rows}, which have all the columns of the spec's layout. */
  public static List<AddFile> write(
      Engine engine, FileSpec spec, NewFiles newFiles, Cursor<Batch> rows) {
    Executor senders = engine.workers().waiting().executor();
    return write(
        engine,
        spec,
        newFiles,
        file -> file.isRemote() ? file.create(senders) : file.create(),
        rows);
  }

  /** The same through the outputs of {@code create}, which decide when the files are durable. */
  public static List<AddFile> write(
      Engine engine,
      FileSpec spec,
      NewFiles newFiles,
      Function<Location, FileOutput> create,
      Cursor<Batch> rows) {
    try (rows) {
      return new DataWriter(engine, spec, newFiles, create).write(rows);
    }
  }

  private List<AddFile> write(Cursor<Batch> rows) {
    Workers workers = engine.workers();
    try {
      Cursor<Group> groups = new RowGroups(split(rows), spec.targetSize());
      int atOnce = Math.min(workers.parallelism() + 1, RowGroups.MAX_AT_ONCE);
      Cursor<Encoded> wholeFiles =
          workers.map(groups, atOnce, this::encode).map(this::appendUnlessAlone);
      // Making a file durable is mostly waiting, which the files of many partitions do together.
      Workers waiting = workers.waiting();
      waiting.<Encoded, AddFile>map(wholeFiles, this::writeAlone).drain(written::add);
      written.addAll(waiting.map(List.copyOf(open.values()), OpenFile::finish));
      return written;
    } finally {
      open.values().forEach(OpenFile::close);
    }
  }

  private Cursor<Share> split(Cursor<Batch> rows) {
    Cursor<Batch> batches = rows.map(batch -> batch.size() == 0 ? null : batch);
    Workers workers = engine.workers();
    Cursor<List<Share>> shares =
        partitioner.partitionColumns().isEmpty()
            ? batches.map(partitioner::split)
            : workers.map(
                new Chunks(batches, SPLIT_BYTES), workers.parallelism() + 1, partitioner::split);
    return shares.flatMap(Cursor::over);
  }

  private Encoded encode(Group group) {
    return new Encoded(
        group.partition,
        RowGroupEncoder.encode(physical, group.batches, spec.options(), engine.workers()),
        group.alone);
  }

  private @Nullable Encoded appendUnlessAlone(Encoded group) {
    if (group.alone) {
      return group;
    }
    append(group.partition, group.rows);
    return null;
  }

  private AddFile writeAlone(Encoded group) {
    try (OpenFile file = new OpenFile(group.partition)) {
      file.parquet.append(group.rows);
      return file.finish();
    }
  }

  private void append(List<@Nullable String> partition, EncodedRowGroup encoded) {
    OpenFile current = open.get(partition);
    if (current != null && current.parquet.size() + encoded.size() > spec.targetSize()) {
      finish(current);
    } else if (current == null && open.size() == MAX_OPEN_FILES) {
      finish(open.values().iterator().next());
    }
    open.computeIfAbsent(partition, OpenFile::new).parquet.append(encoded);
  }

  private void finish(OpenFile file) {
    written.add(file.finish());
    open.remove(file.partition);
  }

  private final class OpenFile implements AutoCloseable {
    final List<@Nullable String> partition;
    final String path;
    final CachedOutput output;
    final ParquetWriter parquet;

    OpenFile(List<@Nullable String> partition) {
      this.partition = partition;
      this.path = spec.newPath(partition);
      Location file = newFiles.add(path);
      this.output = engine.parquet().caching(file, create.apply(file));
      this.parquet = new ParquetWriter(output, physical);
    }

    AddFile finish() {
      FileSummary summary = parquet.finish();
      List<String> names = spec.physicalPartitionColumns();
      Map<String, @Nullable String> values = new LinkedHashMap<>();
      for (int i = 0; i < names.size(); i++) {
        values.put(names.get(i), partition.get(i));
      }
      String stats =
          FileStatistics.toJson(spec.layout().metadata(), summary, spec.statisticsColumns());
      long modified = engine.clock().millis();
      output.keep(modified);
      return AddFile.of(LogPaths.encode(path), values, summary.size(), modified, stats);
    }

    @Override
    public void close() {
      parquet.close();
    }
  }
}

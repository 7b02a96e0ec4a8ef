package dev.deltaic.internal.table;

import static java.util.Objects.requireNonNull;

import dev.deltaic.internal.table.base.WorkerPool;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.parquet.Codecs;
import dev.deltaic.internal.table.parquet.read.ParquetCache;
import dev.deltaic.internal.table.parquet.read.ParquetFile;
import dev.deltaic.internal.table.parquet.read.ParquetReader;
import dev.deltaic.internal.table.parquet.read.ReadOptions;
import dev.deltaic.internal.table.schema.Json;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * A JVM's first call spends nearly all its time loading classes. So a worker loads those for the
 * later steps, in the order that they are needed, while the caller binds its entity and reads the
 * log. No table is touched.
 */
public final class Preload {
  private static final String SAMPLE = "sample.parquet";
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private Preload() {}

  /** Does nothing after the first time, or if the caller would have to share its core. */
  public static void start(WorkerPool pool) {
    if (WorkerPool.CORES > 1 && !STARTED.getAndSet(true)) {
      pool.execute(Preload::load);
    }
  }

  private static void load() {
    try {
      Json.parse("{}");
      new ParquetCache(1, Workers.CALLER);
      Codecs.load();
      readSample();
    } catch (IOException | RuntimeException | LinkageError e) {
      // Whoever needs the missing part meets the same failure, and reports it.
      LoggerFactory.getLogger(Preload.class).debug("Could not preload", e);
    }
  }

  /** Reading a few rows of the common types loads the reader without a list of its classes. */
  static Batch readSample() throws IOException {
    Location nameInErrors = Storage.standard().locate(Path.of(SAMPLE).toUri());
    try (InputStream sample = requireNonNull(Preload.class.getResourceAsStream(SAMPLE))) {
      ParquetFile file = ParquetFile.of(nameInErrors, sample.readAllBytes());
      ParquetReader reader = file.reader(file.schema(), ReadOptions.DEFAULT);
      return reader.read(reader.ranges(Expressions.TRUE).get(0));
    }
  }
}

package dev.deltaic.cli.load;

import static dev.deltaic.cli.load.Reading.refusal;
import static dev.deltaic.internal.table.base.TableException.Kind.INTERRUPTED;

import dev.deltaic.cli.output.Streams;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.commit.Operation;
import dev.deltaic.internal.table.commit.Tally;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.operation.Append;
import dev.deltaic.internal.table.scan.Engine;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.write.RowRules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Puts the rows of some files into a transaction. After a conflict it reads them again. */
public final class Import {
  private record Source(InputFile input, long size) {}

  private final List<Path> files;
  private final FileOptions options;
  private final boolean overwrite;
  private final Streams streams;
  private final Set<String> noted = new HashSet<>();
  private long bytesInAll;
  private long bytesDone;
  private long rows;

  public Import(List<Path> files, FileOptions options, boolean overwrite, Streams streams) {
    this.files = files;
    this.options = options;
    this.overwrite = overwrite;
    this.streams = streams;
  }

  /** The rows that the last attempt read. */
  public long rows() {
    return rows;
  }

  public void writeTo(Transaction tx) {
    Tally tally = new Tally();
    begin(tx)
        .forEach(
            (columns, sources) -> {
              try (Append append = new Append(columns, batches(tx, columns, sources))) {
                tally.addRows(append.addTo(tx));
              }
            });
    List<String> partitions = tx.metadata().partitionColumns();
    tx.record(overwrite ? Operation.overwrite(partitions) : Operation.append(partitions), tally);
    if (tx.base() == null) {
      tx.commitEvenIfEmpty();
    }
  }

  /** Reads and checks every row, and writes none. */
  public void check(Transaction tx) {
    begin(tx).forEach((columns, sources) -> batches(tx, columns, sources).drain(batch -> {}));
  }

  /** Reads every header. Files with the same columns are written together, to make fewer. */
  private Map<StructType, List<Source>> begin(Transaction tx) {
    if (overwrite) {
      tx.dependOn(Expressions.TRUE);
      tx.remove(tx.files());
    }
    rows = 0;
    bytesDone = 0;
    bytesInAll = 0;
    Engine engine = tx.table().engine();
    Reading reading =
        new Reading(tx.metadata().schema(), options, engine.zone(), engine.workers(), this::note);
    Map<StructType, List<Source>> groups = new LinkedHashMap<>();
    for (Path file : files) {
      Source source = source(file, reading);
      bytesInAll += source.size();
      groups.computeIfAbsent(source.input().columns(), same -> new ArrayList<>()).add(source);
    }
    return groups;
  }

  private Source source(Path file, Reading reading) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw refusal(file.toString(), "There is no such file, or it cannot be read.");
    }
    try {
      long size = Files.size(file);
      if (size == 0) {
        throw refusal(file.toString(), "The file is empty, as after a failed export.");
      }
      InputFile input =
          switch (options.kind != null ? options.kind : kindOf(file)) {
            case CSV -> new CsvFile(file, reading);
            case JSONL -> new JsonFile(file, reading);
            case PARQUET -> new ParquetInput(file, reading);
          };
      StructType absent = reading.schema().filter(f -> input.columns().indexOf(f.name()) < 0);
      if (input.columns().size() == 0) {
        throw refusal(file.toString(), "It has none of the table's columns.");
      } else if (absent.size() > 0) {
        note("%s: Has no values for %s.".formatted(file, String.join(", ", absent.names())));
      }
      return new Source(input, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static FileOptions.Kind kindOf(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "csv", "tsv", "txt" -> FileOptions.Kind.CSV;
      case "jsonl", "ndjson", "json" -> FileOptions.Kind.JSONL;
      case "parquet" -> FileOptions.Kind.PARQUET;
      default ->
          throw refusal(
              file.toString(),
              "Its name does not say what it is. Give --from csv, jsonl or parquet. Save a"
                  + " workbook as CSV first.");
    };
  }

  private void note(String note) {
    if (noted.add(note)) {
      streams.note(note);
    }
  }

  private Cursor<Batch> batches(Transaction tx, StructType columns, List<Source> sources) {
    RowRules rules = tx.rulesFor(columns);
    return Cursor.<Source>over(sources)
        .flatMap(
            source -> {
              long before = bytesDone;
              bytesDone += source.size();
              return source.input().open().map(piece -> checked(piece, rules, before));
            });
  }

  /** The write applies the table's rules too, but cannot say which line broke one. */
  private Batch checked(InputFile.Piece piece, RowRules rules, long bytesBefore) {
    if (Thread.currentThread().isInterrupted()) {
      throw INTERRUPTED.error("The import was stopped. Nothing was committed.");
    }
    Batch batch = piece.rows();
    try {
      rules.insert(batch);
    } catch (TableException inBatch) {
      for (int row = 0; row < batch.size(); row++) {
        try {
          rules.insert(batch.slice(row, row + 1));
        } catch (TableException e) {
          throw e.kind().error(piece.place().apply(row) + ": " + e.getMessage(), e);
        }
      }
      throw inBatch;
    }
    rows += batch.size();
    streams.progress("Importing", bytesBefore + piece.bytesDone(), bytesInAll);
    return batch;
  }
}

package dev.deltaic.cli.load;

import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text file into runs of rows of a bounded size. The reader's thread parses them, and any
 * thread may then make a batch of a run.
 *
 * @param <R> a row as it is parsed
 */
abstract class TextRows<R> implements Cursor<Supplier<InputFile.Piece>> {
  /** One thread parses, and it cannot keep more than these busy. */
  static final int MAX_RUNS_AHEAD = 4;

  private static final int MAX_ROWS = 8192;
  private static final int MAX_CELLS = 1 << 18;

  /** About what a character takes while its run is held both as text and as values. */
  private static final int BYTES_PER_CHARACTER = 8;

  private static final long MAX_CHARACTERS =
      Math.min(2 << 20, Limits.WORKING_BYTES / (MAX_RUNS_AHEAD * BYTES_PER_CHARACTER));

  private final Path file;
  private final StructType columns;
  private final TextInput text;
  private boolean started;
  private @Nullable TableException failure;

  TextRows(Path file, StructType columns, TextInput text) {
    this.file = file;
    this.columns = columns;
    this.text = text;
  }

  static String place(Path file, long line) {
    return file + ", line " + line;
  }

  static String place(Path file, long line, String column) {
    return place(file, line) + ", column " + column;
  }

  /** The next row, or null at the end and ever after. */
  abstract @Nullable R nextRow();

  abstract long lineOf(R row);

  /** Several threads may be in here at once. */
  abstract Batch batchOf(List<R> run);

  @Override
  public final @Nullable Supplier<InputFile.Piece> next() {
    if (failure != null) {
      return null;
    }
    int most = Math.max(1, Math.min(MAX_ROWS, MAX_CELLS / columns.size()));
    long end = text.position() + MAX_CHARACTERS;
    List<R> run = new ArrayList<>();
    try {
      R row;
      while (run.size() < most && text.position() < end && (row = nextRow()) != null) {
        run.add(row);
      }
    } catch (TableException e) {
      failure = e; // It waits its turn, so that the first problem in the file is the one named.
    }
    TableException after = failure;
    long position = text.position();
    if (run.isEmpty() && after == null) {
      return null;
    } else if (started) {
      return () -> piece(run, position, after);
    }
    // The first rows settle what the others must agree with, such as a column's currency.
    started = true;
    InputFile.Piece first = piece(run, position, after);
    return () -> first;
  }

  private InputFile.Piece piece(List<R> run, long position, @Nullable TableException after) {
    Batch rows = batchOf(run);
    if (after != null) {
      throw after;
    }
    return new InputFile.Piece(rows, row -> place(file, lineOf(run.get(row))), position);
  }

  @Override
  public final void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

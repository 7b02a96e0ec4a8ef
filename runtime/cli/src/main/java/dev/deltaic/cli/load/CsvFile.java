package dev.deltaic.cli.load;

import static dev.deltaic.cli.load.Reading.refusal;
import static java.util.Objects.requireNonNullElse;

import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file, as a program writes it or as a spreadsheet saves it. */
final class CsvFile implements InputFile {
  /** How many rows are searched for a number or date that shows how the others are written. */
  private static final int ROWS_SURVEYED = 5000;

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub-?)?totals?:?|sum:?");

  private final Path file;
  private final Reading reading;
  private final FileOptions options;
  private final CsvHeader header;
  private final StructType columns;

  /** For each of the columns, its position in a row. */
  private final int[] sources;

  CsvFile(Path file, Reading reading) throws IOException {
    this.file = file;
    this.reading = reading;
    this.options = reading.options();
    this.header = CsvHeader.find(file, reading);
    CsvLine names = header.line();
    try {
      ColumnNames.Matches matches =
          new ColumnNames(reading.schema()).match(names.cells(), options.ignoreUnknown);
      columns = matches.fields();
      sources = matches.sources().stream().mapToInt(Integer::intValue).toArray();
    } catch (BadValue e) {
      throw refusal(TextRows.place(file, names.number()), e.getMessage());
    }
    if (header.rowsAbove() > 0) {
      reading
          .notes()
          .accept(
              "%s: Skipped what is above the header in line %s.".formatted(file, names.number()));
    }
  }

  @Override
  public StructType columns() {
    return columns;
  }

  @Override
  public Cursor<Piece> open() {
    try {
      Cells cells = survey();
      Rows rows = new Rows(new TextInput(file, options.encoding), cells);
      int ahead = Math.min(reading.workers().parallelism() + 1, TextRows.MAX_RUNS_AHEAD);
      return reading.workers().map(rows, ahead, Supplier::get);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CsvRecords belowHeader(TextInput text) {
    CsvRecords records = new CsvRecords(file, text, header.separator());
    for (int i = 0; i <= header.rowsAbove(); i++) {
      records.next();
    }
    return records;
  }

  /** Learns from values that can be read only one way: 12,5 settles 1.234, and 31/01 does 01/02. */
  private Cells survey() throws IOException {
    Set<@Nullable DecimalMark> marks = new HashSet<>();
    Set<DateText.@Nullable Order> orders = new HashSet<>();
    try (TextInput text = new TextInput(file, options.encoding)) {
      CsvRecords records = belowHeader(text);
      CsvLine line = records.next();
      for (int row = 0; line != null && row < ROWS_SURVEYED; row++, line = records.next()) {
        for (int i = 0; i < sources.length; i++) {
          DataType type = columns.field(i).type();
          String cell = sources[i] < line.size() ? line.cell(sources[i]) : "";
          if (NumberText.reads(type)) {
            marks.add(NumberText.markShownBy(cell));
          } else if (Cells.isTime(type)) {
            orders.add(DateText.orderShownBy(cell));
          }
        }
      }
    }
    marks.remove(null);
    orders.remove(null);
    DecimalMark shown = marks.size() == 1 ? marks.iterator().next() : null;
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    return new Cells(
        options.decimal != null ? options.decimal : shown,
        marks.isEmpty() && header.separator() != ';',
        reading.dates(orders.size() == 1 ? orders.iterator().next() : null));
  }

  private final class Rows extends TextRows<CsvLine> {
    private final CsvRecords records;
    private final List<CsvColumn> readers = new ArrayList<>();
    private final List<String> names = header.line().cells();
    private final int firstUnnamed =
        IntStream.rangeClosed(0, names.size()).filter(this::isUnnamed).findFirst().orElseThrow();
    private final int cellsNeeded = Arrays.stream(sources).max().orElseThrow() + 1;

    /** The rows read ahead, to know which are the last. */
    private final Deque<CsvLine> ahead = new ArrayDeque<>();

    Rows(TextInput text, Cells cells) {
      super(file, columns, text);
      records = belowHeader(text);
      for (int i = 0; i < sources.length; i++) {
        readers.add(new CsvColumn(columns.field(i).type(), sources[i], cells, reading));
      }
    }

    @Override
    @Nullable CsvLine nextRow() {
      int footer = Math.max(0, requireNonNullElse(options.footerRows, 0));
      while (ahead.size() - 1 <= footer) {
        CsvLine line = records.next();
        if (line == null) {
          break;
        }
        ahead.add(line);
      }
      if (ahead.size() <= footer) {
        return null;
      }
      CsvLine line = ahead.remove();
      if (ahead.isEmpty() && options.footerRows == null) {
        refuseTotals(line);
      }
      requireShape(line);
      return line;
    }

    private void refuseTotals(CsvLine last) {
      String label = last.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("");
      if (TOTAL.matcher(label).matches()) {
        throw refusal(
            place(file, last.number()),
            "The last row looks like totals. Give --skip-footer 1, or --skip-footer 0 to load it.");
      }
    }

    private boolean isUnnamed(int position) {
      return position >= names.size() || (names.get(position).isBlank() && !options.ignoreUnknown);
    }

    private void requireShape(CsvLine line) {
      if (line.size() < cellsNeeded) {
        throw refusal(
            place(file, line.number(), names.get(line.size())),
            "The row ends after %s of %s values. Complete it, or give --skip-footer if it is a note."
                .formatted(line.size(), cellsNeeded));
      }
      for (int i = firstUnnamed; i < line.size(); i++) {
        if (isUnnamed(i) && !CsvLine.isBlank(line.cell(i))) {
          String advice = "has no name in the header. Quote any value that holds the separator.";
          throw refusal(
              place(file, line.number(), String.valueOf(i + 1)),
              new BadValue(line.cell(i), advice).getMessage());
        }
      }
    }

    @Override
    long lineOf(CsvLine line) {
      return line.number();
    }

    @Override
    Batch batchOf(List<CsvLine> run) {
      List<Vector> vectors = new ArrayList<>();
      List<CsvLine> good = run;
      TableException first = null;
      for (int i = 0; i < sources.length; i++) {
        Field field = columns.field(i);
        Vector values = Vector.create(field.type(), run.size());
        vectors.add(values);
        try {
          readers.get(i).read(good, values);
        } catch (BadValue e) {
          // A later column may have a bad value further up.
          first =
              refusal(place(file, lineOf(run.get(values.size())), field.name()), e.getMessage());
          good = run.subList(0, values.size());
        }
      }
      if (first != null) {
        throw first;
      }
      return new Batch(columns, vectors, run.size());
    }
  }
}

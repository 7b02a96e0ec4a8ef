package dev.deltaic.cli.load;

import dev.deltaic.internal.table.base.TableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row near the top of a CSV file that names the most of the table's columns. It gives away the
 * separator too, and whatever stands above it is a title.
 *
 * @param rowsAbove the rows before it that are not blank
 */
record CsvHeader(char separator, CsvLine line, int rowsAbove, long matches) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int ROWS_SEARCHED = 50;

  static CsvHeader find(Path file, Reading reading) throws IOException {
    ColumnNames names = new ColumnNames(reading.schema());
    Character given = reading.options().separator;
    CsvHeader best = null;
    @Nullable TableException failure = null;
    for (char separator : given == null ? SEPARATORS : List.of(given)) {
      try (TextInput text = new TextInput(file, reading.options().encoding)) {
        CsvRecords records = new CsvRecords(file, text, separator);
        for (int above = 0; above < ROWS_SEARCHED; above++) {
          CsvLine line = records.next();
          if (line == null) {
            break;
          }
          long matches =
              line.cells().stream().mapToInt(names::find).filter(i -> i >= 0).distinct().count();
          if (matches > (best == null ? 0 : best.matches)) {
            best = new CsvHeader(separator, line, above, matches);
          }
          if (matches > 1 && matches == line.size()) {
            break; // Nothing below a row of names alone can be the header.
          }
        }
      } catch (TableException e) {
        // Quotes make sense with the right separator only.
        failure = failure == null ? e : failure;
      }
    }
    if (best != null) {
      return best;
    }
    throw failure != null
        ? failure
        : Reading.refusal(
            file.toString(),
            "No header names any of the table's columns: %s. Add one, or give --separator."
                .formatted(String.join(", ", reading.schema().names())));
  }
}

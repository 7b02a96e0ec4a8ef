package dev.deltaic.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints CSV, in which a null is nothing and empty text is a pair of quotes. */
record CsvTable(Writer out, boolean raw) implements QuoteStrategy {
  /** What a spreadsheet would calculate. A signed number is only a number. */
  private static final Pattern FORMULA = Pattern.compile("(?![+-][0-9.]++\\z)\\s*+[=+@-]|[\t\r]");

  void print(List<String> names, Iterator<List<@Nullable Object>> rows) {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(this)
            .bufferSize(0)
            .build(out);
    print(names, csv);
    rows.forEachRemaining(row -> print(row, csv));
  }

  private void print(List<? extends @Nullable Object> row, CsvWriter csv) {
    CsvWriter.CsvWriterRecord cells = csv.writeRecord();
    for (Object value : row) {
      cells.writeField(value == null ? null : cell(value));
    }
    cells.endRecord();
  }

  private String cell(Object value) {
    if (raw || !(value instanceof String text)) {
      return Spelling.text(value);
    }
    return (FORMULA.matcher(text).lookingAt() ? "'" : "") + Visible.lines(text);
  }

  @Override
  public boolean quoteEmpty(int line, int column) {
    return true;
  }

  /**
   * Readers drop the spaces around a bare value, and some take # for a comment. Where the list
   * separator is a semicolon or a tab, a spreadsheet would start a cell after one.
   */
  @Override
  public boolean quoteValue(int line, int column, String text) {
    return text.charAt(0) <= '#'
        || text.trim().strip().length() < text.length()
        || text.indexOf(';') >= 0
        || text.indexOf('\t') >= 0;
  }
}

package dev.deltaic.cli.load;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.deltaic.internal.table.base.TableException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not blank, as text. Spaces count only inside quotes. */
final class CsvRecords {
  private final Path file;
  private final TextInput text;
  private final LineMaker maker = new LineMaker();
  private final Iterator<CsvLine> lines;

  CsvRecords(Path file, TextInput text, char separator) {
    this.file = file;
    this.text = text;
    this.lines =
        CsvReader.builder()
            .fieldSeparator(separator)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(2 * TextInput.MAX_ROW_CHARACTERS)
            .build(maker, text)
            .iterator();
  }

  @Nullable CsvLine next() {
    try {
      for (text.startRow(); lines.hasNext(); text.startRow()) {
        CsvLine line = lines.next();
        if (!line.isBlank()) {
          return line;
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw Reading.refusal(maker.place(), requireNonNull(e.getCause()).getMessage());
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error wrapped) {
        throw wrapped;
      } else if (e.getCause() instanceof TableException refusal) {
        throw refusal;
      }
      throw Reading.refusal(
          maker.place(),
          "A quote is left open, or text follows a closing one. Write a quote inside a value as"
              + " two.");
    }
  }

  private static boolean isWhitespace(char c) {
    return (c <= ' ' || c > '~') && Character.isWhitespace(c);
  }

  private final class LineMaker extends AbstractBaseCsvCallbackHandler<CsvLine> {
    private char[] cells = new char[0];
    private int[] ends = new int[0];
    private int length;

    String place() {
      return TextRows.place(file, getStartingLineNumber());
    }

    @Override
    protected void handleBegin(long line) {
      length = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int count, boolean quoted) {
      int from = offset;
      int to = offset + count;
      while (!quoted && from < to && isWhitespace(buffer[from])) {
        from++;
      }
      while (!quoted && from < to && isWhitespace(buffer[to - 1])) {
        to--;
      }
      if (!quoted && from < to && buffer[from] == '"') {
        // The parser passes over ASCII's spaces only, and would take this quote for text.
        throw Reading.refusal(
            place(), "A special space, such as a full-width one, comes before a quote. Remove it.");
      }
      if (length + count > cells.length) {
        cells = Arrays.copyOf(cells, 2 * length + count);
      }
      if (index == ends.length) {
        ends = Arrays.copyOf(ends, 2 * index + 1);
      }
      System.arraycopy(buffer, from, cells, length, to - from);
      length += to - from;
      ends[index] = length;
    }

    @Override
    protected CsvLine buildRecord() {
      return new CsvLine(
          getStartingLineNumber(),
          Arrays.copyOf(cells, length),
          Arrays.copyOf(ends, Math.min(getFieldCount(), ends.length)));
    }
  }
}

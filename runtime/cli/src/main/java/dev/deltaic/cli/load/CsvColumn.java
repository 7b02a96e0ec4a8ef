package dev.deltaic.cli.load;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.vector.IntVector;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into values. Several threads may use it at once. */
final class CsvColumn {
  private static final int MOST_REMEMBERED = 1 << 12;
  private static final int LONGEST_REMEMBERED = 40;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  private record Known(char[] cell, @Nullable Object value) {}

  private final DataType type;
  private final int position;
  private final List<String> nulls;
  private final Function<String, ? extends @Nullable Object> reader;

  /**
   * Recent cells by their hash. Text and dates repeat, and so are read once and share one object.
   * Threads may overwrite each other's entries, which only costs another reading.
   */
  private final @Nullable Known[] known;

  CsvColumn(DataType type, int position, Cells cells, Reading reading) {
    this.type = type;
    this.position = position;
    this.nulls = reading.options().nulls;
    this.reader = type.isScalar() ? cells.reader(type) : new JsonValues(reading).textReader(type);
    boolean repeats = type == PrimitiveType.STRING || type == PrimitiveType.DATE;
    this.known = new Known[repeats ? MOST_REMEMBERED : 0];
  }

  /** Appends a value for each line. After a {@link BadValue}, the vector's size tells its line. */
  void read(List<CsvLine> lines, Vector values) {
    if (reader instanceof NumberText numbers && numbers.hasUnscaledValues() && !hasNull(numbers)) {
      readNumbers(lines, numbers, values);
    } else if (known.length > 0) {
      lines.forEach(line -> values.append(remembered(line)));
    } else {
      lines.forEach(line -> values.append(value(line.cell(position))));
    }
  }

  /** Whether a number such as -999 stands for null. */
  private boolean hasNull(NumberText numbers) {
    return nulls.stream()
        .anyMatch(
            text -> numbers.unscaled(text.toCharArray(), 0, text.length()) != NumberText.NOT_PLAIN);
  }

  private void readNumbers(List<CsvLine> lines, NumberText numbers, Vector values) {
    for (CsvLine line : lines) {
      long unscaled = numbers.unscaled(line.text(), line.start(position), line.end(position));
      if (unscaled == NumberText.NOT_PLAIN) {
        values.append(value(line.cell(position)));
      } else if (values instanceof LongVector longs) {
        longs.add(unscaled);
      } else {
        ((IntVector) values).add((int) unscaled);
      }
    }
  }

  private @Nullable Object remembered(CsvLine line) {
    char[] text = line.text();
    int start = line.start(position);
    int end = line.end(position);
    if (end - start > LONGEST_REMEMBERED) {
      return value(line.cell(position));
    }
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 61 * hash + text[i];
    }
    int slot = hash & (known.length - 1);
    Known seen = known[slot];
    if (seen == null || !Arrays.equals(seen.cell, 0, seen.cell.length, text, start, end)) {
      seen = new Known(Arrays.copyOfRange(text, start, end), value(line.cell(position)));
      known[slot] = seen;
    }
    return seen.value;
  }

  private @Nullable Object value(String cell) {
    boolean isEmpty = type == PrimitiveType.STRING ? cell.isEmpty() : CsvLine.isBlank(cell);
    return isEmpty || nulls.contains(cell) ? null : reader.apply(cell);
  }
}

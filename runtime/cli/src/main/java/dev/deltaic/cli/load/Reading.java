package dev.deltaic.cli.load;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_VALUE;

import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.StructType;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of all files in an import share.
 *
 * @param schema the table's
 * @param notes told of whatever is passed over or filled in
 */
record Reading(
    StructType schema, FileOptions options, ZoneId zone, Workers workers, Consumer<String> notes) {
  static TableException refusal(String place, @Nullable String problem) {
    return INVALID_VALUE.error(place + ": " + problem + " Nothing was committed.");
  }

  DateText dates(DateText.@Nullable Order order) {
    return new DateText(options.dateFormat, order, zone);
  }

  /** Reads the numbers and times that a format stores as such, once they are spelled as text. */
  Function<String, Object> storedValues(DataType type) {
    return new Cells(DecimalMark.POINT, true, dates(null)).reader(type);
  }

  /** Reads the strings of JSON and Parquet, which a person may have typed. */
  Function<String, @Nullable Object> typedValues(DataType type) {
    Function<String, Object> reader = new Cells(options.decimal, true, dates(null)).reader(type);
    return text -> options.nulls.contains(text) ? null : reader.apply(text);
  }
}

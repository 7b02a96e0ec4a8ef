package dev.deltaic.cli.load;

import static dev.deltaic.cli.load.Reading.refusal;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.schema.Json;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.StructVector;
import dev.deltaic.internal.table.vector.Vector;
import dev.deltaic.internal.table.write.RowRules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file of JSON objects: one on each line, or all in an array. */
final class JsonFile implements InputFile {
  private final Path file;
  private final Reading reading;
  private final StructType columns;

  JsonFile(Path file, Reading reading) throws IOException {
    this.file = file;
    this.reading = reading;
    // An absent key is null, but a column that no row gives a value takes its default.
    StructType schema = reading.schema();
    Set<String> defaulted =
        new HashSet<>(schema.filter(f -> f.metadata().containsKey(RowRules.DEFAULT)).names());
    if (!defaulted.isEmpty()) {
      removeNamed(defaulted);
    }
    this.columns = schema.filter(field -> !defaulted.contains(field.name()));
  }

  private void removeNamed(Set<String> names) throws IOException {
    ColumnNames all = new ColumnNames(reading.schema());
    try (Rows rows = new Rows(new TextInput(file, reading.options().encoding), reading.schema())) {
      JsonValues.Reader keys =
          json -> {
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
              int position = all.find(key);
              if (position != ColumnNames.NONE) {
                names.remove(reading.schema().field(position).name());
              }
              json.nextToken();
              json.skipChildren();
            }
            return List.of();
          };
      for (boolean more = true; more && !names.isEmpty(); ) {
        more = rows.read(keys) != null;
      }
    }
  }

  @Override
  public StructType columns() {
    return columns;
  }

  @Override
  public Cursor<Piece> open() {
    try {
      return new Rows(new TextInput(file, reading.options().encoding), columns).map(Supplier::get);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Row(long line, List<?> values) {}

  private final class Rows extends TextRows<Row> {
    private final TextInput text;
    private final JsonParser json;
    private final JsonValues.Reader values;

    Rows(TextInput text, StructType columns) throws IOException {
      super(file, columns, text);
      this.text = text;
      this.json = Json.FACTORY.createParser(text);
      this.values = new JsonValues(reading).reader(columns);
    }

    @Override
    @Nullable Row nextRow() {
      return read(values);
    }

    @Override
    long lineOf(Row row) {
      return row.line();
    }

    @Override
    Batch batchOf(List<Row> run) {
      return Batch.of((StructVector) Vector.of(columns, run.stream().map(Row::values).toList()));
    }

    @Nullable Row read(JsonValues.Reader reader) {
      text.startRow();
      @Nullable JsonStreamContext object = null;
      try {
        JsonToken token = json.nextToken();
        while (token == JsonToken.END_ARRAY
            || (token == JsonToken.START_ARRAY && json.getParsingContext().getParent().inRoot())) {
          token = json.nextToken();
        }
        if (token == null) {
          return null;
        } else if (token != JsonToken.START_OBJECT) {
          throw new BadValue(json.getText(), "is not a JSON object, as each row must be.");
        }
        object = json.getParsingContext();
        return new Row(line(), (List<?>) requireNonNull(reader.read(json)));
      } catch (BadValue e) {
        throw refusal(here(object), e.getMessage());
      } catch (JsonProcessingException e) {
        String problem = e.getOriginalMessage().split("[:\n]| \\(start marker", 2)[0];
        throw refusal(here(object), "This is not JSON. " + problem + ".");
      } catch (IOException e) {
        throw refusal(here(object), e.getMessage());
      }
    }

    private long line() {
      return json.currentLocation().getLineNr();
    }

    private String here(@Nullable JsonStreamContext object) {
      String column = object == null ? null : object.getCurrentName();
      return column == null ? place(file, line()) : place(file, line(), column);
    }
  }
}

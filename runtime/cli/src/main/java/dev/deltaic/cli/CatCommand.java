package dev.deltaic.cli;

import dev.deltaic.UntypedTable;
import dev.deltaic.UntypedView;
import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "cat",
    description = "Prints a table's rows.",
    footer = "%nExample: deltaic cat lake/orders --where \"region = 'EU'\" --limit 20")
final class CatCommand extends TableCommand {
  @Mixin VersionOptions version = new VersionOptions();

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "Only these columns, in this order.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows for which this Spark SQL condition is true.")
  @Nullable String where;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many rows.")
  long limit = Long.MAX_VALUE;

  @Mixin FormatOptions format = new FormatOptions();

  @Override
  void run(UntypedTable table, Streams streams) throws IOException {
    requireNotNegative("--limit", limit);
    UntypedView view = version.pin(table);
    if (where != null) {
      view = view.where(where);
    }
    if (!columns.isEmpty()) {
      view = view.select(columns.toArray(String[]::new));
    }
    List<String> names = view.schema().stream().map(UntypedView.ColumnInfo::name).toList();
    try (Stream<Map<String, @Nullable Object>> rows = view.rows()) {
      format.printer(streams).rows(names, rows.limit(limit));
    }
  }
}

package dev.deltaic.cli;

import dev.deltaic.Change;
import dev.deltaic.ChangeSource;
import dev.deltaic.UntypedTable;
import dev.deltaic.UntypedView;
import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Prints what happened to rows between two points, in the columns of Spark's change data feed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class RangeCommand extends TableCommand {
  private static final List<String> LABELS =
      List.of("_change_type", "_commit_version", "_commit_timestamp");

  @Option(
      names = "--from",
      paramLabel = "WHEN",
      required = true,
      description = "A version, or a time such as '2025-03-01 14:30'.")
  String from;

  @Option(names = "--to", paramLabel = "WHEN", description = "Likewise. Default: the latest.")
  @Nullable String to;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The columns that identify a row, by which old and new rows are paired.")
  List<String> key = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "At most this many changes.")
  long limit = Long.MAX_VALUE;

  @Mixin FormatOptions format = new FormatOptions();

  abstract Stream<Change<Map<String, @Nullable Object>>> read(
      UntypedTable table, ChangeSource<Map<String, @Nullable Object>> source, UntypedView last);

  @Override
  final void run(UntypedTable table, Streams streams) throws IOException {
    requireNotNegative("--limit", limit);
    UntypedView last = to == null ? table.asOfVersion(table.version()) : at(table, to);
    List<String> columns = last.schema().stream().map(UntypedView.ColumnInfo::name).toList();
    List<String> labels = LABELS.stream().map(label -> unused(label, columns)).toList();
    try (Stream<Change<Map<String, @Nullable Object>>> changes =
        read(table, key.isEmpty() ? table : table.keyedBy(key.toArray(String[]::new)), last)) {
      format
          .printer(streams)
          .rows(
              Stream.concat(labels.stream(), columns.stream()).toList(),
              changes.limit(limit).flatMap(change -> rows(change, labels)));
    }
  }

  /** The time that an argument gives, or none if it gives a version. */
  final Optional<Instant> time(String when) {
    try {
      return when.matches("\\d{1,18}")
          ? Optional.empty()
          : Optional.of(new Moment.Converter().convert(when).in(zone));
    } catch (TypeConversionException e) {
      throw misuse(e.getMessage() + " Or give a version.");
    }
  }

  final UntypedView at(UntypedTable table, String when) {
    return time(when)
        .map(table::asOfTimestamp)
        .orElseGet(() -> table.asOfVersion(Long.parseLong(when)));
  }

  /** A table without a feed may have columns of these names itself. */
  private static String unused(String label, List<String> columns) {
    return columns.contains(label) ? unused("_" + label, columns) : label;
  }

  private static Stream<Map<String, @Nullable Object>> rows(
      Change<Map<String, @Nullable Object>> change, List<String> labels) {
    if (change instanceof Change.Updated<Map<String, @Nullable Object>> update) {
      return Stream.of(
          labelled(update.before(), "update_preimage", change, labels),
          labelled(update.after(), "update_postimage", change, labels));
    }
    String type = change instanceof Change.Inserted ? "insert" : "delete";
    return Stream.of(labelled(change.row(), type, change, labels));
  }

  private static Map<String, @Nullable Object> labelled(
      Map<String, @Nullable Object> row, String type, Change<?> change, List<String> labels) {
    Map<String, @Nullable Object> values = new HashMap<>(row);
    values.put(labels.get(0), type);
    values.put(labels.get(1), change.version());
    values.put(labels.get(2), change.timestamp());
    return values;
  }
}

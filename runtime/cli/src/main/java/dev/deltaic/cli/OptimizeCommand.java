package dev.deltaic.cli;

import dev.deltaic.Maintenance;
import dev.deltaic.Optimize;
import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "optimize",
    description = "Merges small files and purges deleted rows. No row changes.",
    footer =
        "%nExample: deltaic optimize lake/orders --where \"region = 'EU'\" --zorder-by day,sku")
final class OptimizeCommand extends MaintenanceCommand {
  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the partitions for which this is true.")
  @Nullable String where;

  @Option(
      names = "--zorder-by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Put together rows that are close in 1 to 4 columns.")
  List<String> zOrder = new ArrayList<>();

  @Option(names = "--sort-by", paramLabel = "COLUMN", split = ",", description = "Sort the rows.")
  List<String> sort = new ArrayList<>();

  @Option(
      names = "--target-size",
      paramLabel = "SIZE",
      converter = Amounts.Size.class,
      description = "The file size to aim for, such as 256mb. Default: the table's.")
  @Nullable Long targetSize;

  @Mixin FormatOptions format = new FormatOptions();

  @Override
  void run(Maintenance<?> maintenance, Streams streams) throws IOException {
    Optimize<?> optimize = maintenance.optimize();
    if (!zOrder.isEmpty() && !sort.isEmpty()) {
      throw misuse("Give --zorder-by or --sort-by, not both.");
    } else if (!zOrder.isEmpty()) {
      optimize = optimize.zOrderBy(zOrder.toArray(String[]::new));
    } else if (!sort.isEmpty()) {
      optimize = optimize.sortBy(sort.toArray(String[]::new));
    }
    if (where != null) {
      optimize = optimize.where(where);
    }
    if (targetSize != null) {
      optimize = optimize.targetFileSize(targetSize);
    }
    format.printer(streams).one(optimize.execute());
  }
}

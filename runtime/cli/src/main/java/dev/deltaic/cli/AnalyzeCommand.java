package dev.deltaic.cli;

import dev.deltaic.Analysis;
import dev.deltaic.Maintenance;
import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "analyze",
    description = "Reports on each column, and commits the statistics that files lack.")
final class AnalyzeCommand extends MaintenanceCommand {
  @Mixin FormatOptions format = new FormatOptions();

  @Override
  void run(Maintenance<?> maintenance, Streams streams) throws IOException {
    Analysis analysis = maintenance.analyze();
    format.printer(streams).records(Analysis.ColumnStatistics.class, analysis.columns());
    if (analysis.commit().changed()) {
      streams.note(
          "Version %s adds the missing statistics.".formatted(analysis.commit().version()));
    }
  }
}

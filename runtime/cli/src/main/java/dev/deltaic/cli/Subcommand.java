package dev.deltaic.cli;

import dev.deltaic.Lakehouse;
import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command, with the options that all have. */
@Command(sortOptions = false, abbreviateSynopsis = true, optionListHeading = "%n")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand {
  private static final int LAST = 100;

  @Spec CommandSpec spec;

  @Option(
      names = "--allow",
      paramLabel = "FOLDER",
      order = LAST,
      description = "Also read a table's files from this folder, as a shallow clone needs.")
  List<String> allowed = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = LAST + 1,
      description = "The zone of times that have none, such as Europe/Paris. Default: UTC.")
  ZoneId zone = ZoneOffset.UTC;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = LAST + 2,
      description = "Show this help.")
  boolean help;

  abstract void run(Streams streams) throws IOException;

  final Lakehouse open(String root) {
    if (root.isBlank() || allowed.stream().anyMatch(String::isBlank)) {
      // As from a shell variable that was never set.
      throw misuse("A folder's name is empty. Write . for the current one.");
    }
    Lakehouse.Builder builder = Lakehouse.builder().zone(zone);
    allowed.forEach(builder::allow);
    return builder.open(root);
  }

  final ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final void requireNotNegative(String option, long value) {
    if (value < 0) {
      throw misuse(option + " cannot be negative.");
    }
  }
}

package dev.deltaic.cli;

import static java.util.Objects.requireNonNull;

import dev.deltaic.DeltaicException;
import dev.deltaic.TableNotFoundException;
import dev.deltaic.cli.output.Streams;
import dev.deltaic.internal.table.Preload;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.base.WorkerPool;
import dev.deltaic.storage.StorageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the command, runs it, and turns whatever goes wrong into a message and an exit code. */
@Command(
    name = "deltaic",
    description = "Reads, loads and maintains Delta Lake tables.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nRun 'deltaic COMMAND --help' for a command's options.")
public final class Main {
  private static final int FAILED = 1;
  private static final int MISUSED = 2;
  private static final int SECONDS_TO_STOP = 30;

  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          CatCommand.class,
          HistoryCommand.class,
          DetailCommand.class,
          SchemaCommand.class,
          EntityCommand.class,
          TablesCommand.class,
          DiffCommand.class,
          ChangesCommand.class,
          ImportCommand.class,
          RestoreCommand.class,
          CloneCommand.class,
          PropertiesCommand.class,
          ConstraintsCommand.class,
          VerifyCommand.class,
          DropCommand.class,
          OptimizeCommand.class,
          VacuumCommand.class,
          AnalyzeCommand.class,
          HealthCommand.class,
          UpkeepCommand.class,
          ReportCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show Deltaic's version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    WorkerPool loader = new WorkerPool();
    Preload.start(loader);
    // No option has such a type, and picocli would load the JDK's whole SQL module to look for one.
    System.setProperty("picocli.converters.excludes", "java\\.sql\\..*");
    CountDownLatch finished = new CountDownLatch(1);
    Thread main = Thread.currentThread();
    Streams streams = Streams.standard();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, finished, streams)));
    int code;
    try (loader) {
      code = run(streams, args);
    } finally {
      finished.countDown();
    }
    System.exit(code);
  }

  /** On Ctrl-C, gives the command time to delete the files that it will now never commit. */
  private static void stop(Thread main, CountDownLatch finished, Streams streams) {
    main.interrupt();
    try {
      for (int second = 0; second < SECONDS_TO_STOP; second++) {
        // No interrupt ends a write to a pager that has stopped reading.
        if (finished.await(1, TimeUnit.SECONDS) || streams.isWriting()) {
          return;
        }
      }
      streams.note("Stopped. A vacuum removes any files that were left over.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static int run(Streams streams, String... args) {
    try {
      try {
        return dispatch(streams, parser(args).parseArgs(args));
      } finally {
        streams.finish();
      }
    } catch (ParameterException e) {
      StringWriter hints = new StringWriter();
      UnmatchedArgumentException.printSuggestions(e, new PrintWriter(hints, true));
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      // The message quotes arguments, and a URI's query or user part may be a credential.
      String message =
          String.valueOf(e.getMessage())
              .replaceAll("(://[^\\s'?]*)\\?[^\\s']*", "$1")
              .replaceAll("://[^\\s'/@]*:[^\\s'@]*@", "://");
      streams.note("%s\n%sSee '%s --help'.".formatted(message, hints, command));
      return MISUSED;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      if (streams.readerHasLeft()) {
        return 0;
      }
      streams.note(describe(e));
      return FAILED;
    }
  }

  private static CommandLine parser(String[] args) {
    CommandLine parser = new CommandLine(new Main());
    // Reading the options of every command would slow the start of each.
    List<Class<? extends Subcommand>> named =
        COMMANDS.stream()
            .filter(c -> args.length > 0 && c.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    // A method reference would keep picocli's largest class out of the launcher's archive.
    for (Class<? extends Subcommand> command : named.isEmpty() ? COMMANDS : named) {
      parser.addSubcommand(command);
    }
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
  }

  private static int dispatch(Streams streams, ParseResult parsed) throws IOException {
    ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    CommandLine command = chosen.commandSpec().commandLine();
    if (parsed.isVersionHelpRequested()) {
      streams.out().write("deltaic " + Main.class.getPackage().getImplementationVersion() + "\n");
    } else if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
      streams.out().write(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
    } else if (command.getCommand() instanceof Subcommand subcommand) {
      subcommand.run(streams);
    } else {
      throw new ParameterException(command, "Name a command, such as cat or history.");
    }
    return 0;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException wrapper) {
      return describe(requireNonNull(wrapper.getCause()));
    } else if (failure instanceof OutOfMemoryError) {
      return "Out of memory. Give Java more, as in: DELTAIC_OPTS=-Xmx8g deltaic, or java -Xmx8g -jar deltaic.jar";
    } else if (failure instanceof TableNotFoundException) {
      return failure.getMessage() + " To list those in a folder, run: deltaic tables FOLDER";
    }
    boolean isWorded =
        failure instanceof DeltaicException
            || failure instanceof TableException
            || failure instanceof StorageException
            || failure instanceof IllegalArgumentException
            || failure.getClass() == IOException.class;
    return isWorded && failure.getMessage() != null ? failure.getMessage() : failure.toString();
  }
}

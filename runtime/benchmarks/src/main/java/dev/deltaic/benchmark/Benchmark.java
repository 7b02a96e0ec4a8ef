package dev.deltaic.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command behind {@code runtime/benchmarks/run}. */
@Command(
    name = "runtime/benchmarks/run",
    description = "Times Deltaic and its peers, one after another, each in a process of its own.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private static final String CHECKPOINTER = "dev.deltaic.benchmark.kernel.Checkpointer";

  private static final String SPARK_TABLES = "dev.deltaic.benchmark.spark.SparkContender";

  private static final String SUITES = "orders, shapes, interfaces or limits";

  private final Path target = Build.home().resolve("target");

  @Option(names = "--suite", description = SUITES + ". Default: ${DEFAULT-VALUE}.")
  private String suiteName = "orders";

  @Option(
      names = {"-o", "--operations"},
      paramLabel = "PATTERN",
      split = ",",
      description = "Operations by name or regular expression, as in scan,upsert.*. Default: all.")
  private List<Pattern> patterns = List.of(Pattern.compile(".*"));

  @Option(names = "--list", description = "Lists the operations in place of running them.")
  private boolean list;

  @Option(names = "--quick", description = "Takes one cold sample, only to check the answers.")
  private boolean quick;

  @Option(
      names = {"-c", "--contenders"},
      paramLabel = "NAME",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private Set<Entrant> entrants = EnumSet.allOf(Entrant.class);

  @Option(names = "--rows", description = "Rows in the table. Default: ${DEFAULT-VALUE}.")
  private int rows = 5_000_000;

  @Option(names = "--commits", description = "One-row commits. Default: ${DEFAULT-VALUE}.")
  private int commits = 1000;

  @Option(names = "--files", description = "Files to list. Default: ${DEFAULT-VALUE}.")
  private int files = 100_000;

  @Option(names = "--heap", description = "Each JVM's heap. Default: ${DEFAULT-VALUE}.")
  private String heap = "6g";

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      description = "An option for each contender's JVM, such as -J=-XX:+UseParallelGC.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--directory", description = "Where tables are written. Default: target.")
  private Path directory = target;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rows < 5 || commits < 3 || files < 1) {
      throw refusal("--rows must be at least 5, --commits at least 3 and --files at least 1");
    }
    Suite suite;
    try {
      suite = Suite.named(suiteName);
    } catch (IllegalArgumentException e) {
      throw refusal("--suite must be " + SUITES);
    }
    List<Operation> operations = chosen(suite);
    if (list) {
      operations.forEach(each -> System.out.printf("%-24s %s%n", each.name(), each.title()));
      return 0;
    }
    for (Store store : stores(operations)) {
      if (!Processes.isOnPath(store.program)) {
        throw refusal(
            store.program + " is not on the PATH. docs/storage.md says how to install it.");
      }
    }
    Scale scale = new Scale(rows, commits, files);
    Path work = Files.createTempDirectory(directory.toAbsolutePath(), "tables");
    List<Result> results = new ArrayList<>();
    try (Cloud cloud = new Cloud()) {
      createFixtures(operations, work, scale);
      for (Store store : stores(operations)) {
        cloud.start(store, work);
      }
      for (Entrant entrant : suite.entrants()) {
        for (Map.Entry<String, List<String>> group :
            byHeap(suite, operations, entrant).entrySet()) {
          Heat heat = new Heat(entrant, suiteName, group.getValue(), scale, quick, work.toString());
          if (entrant != Entrant.DELTA_RS || DeltaRsContender.install()) {
            results.addAll(run(heat, group.getKey(), cloud, work));
          }
        }
      }
    } finally {
      Tables.delete(work);
    }
    Report report = new Report(suite, scale, results);
    Path stem = target.resolve("benchmark-" + suiteName);
    Files.writeString(Path.of(stem + ".md"), report.markdown());
    Files.writeString(Path.of(stem + ".json"), report.json());
    Files.writeString(Path.of(stem + ".svg"), report.svg());
    System.out.println("\n" + report.markdown() + "\nSee " + stem + ".md, .json and .svg");
    return report.hasFailures() ? 1 : 0;
  }

  private List<Operation> chosen(Suite suite) {
    List<Operation> all = suite.operations();
    for (Pattern pattern : patterns) {
      if (all.stream().map(Operation::name).noneMatch(pattern.asMatchPredicate())) {
        throw refusal("No operation matches " + pattern + ". See --list.");
      }
    }
    return all.stream()
        .filter(each -> patterns.stream().anyMatch(name -> name.matcher(each.name()).matches()))
        .toList();
  }

  private static List<Store> stores(List<Operation> operations) {
    return operations.stream().map(Operation::store).filter(Objects::nonNull).distinct().toList();
  }

  /** The names of what an entrant is timed at, by the heap that each is to have. */
  private Map<String, List<String>> byHeap(
      Suite suite, List<Operation> operations, Entrant entrant) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (Operation operation : operations) {
      if (entrants.contains(entrant)
          && (entrant == Entrant.DELTAIC || suite.times(entrant, operation))) {
        String size = Objects.requireNonNullElse(operation.heap(), heap);
        names.computeIfAbsent(size, absent -> new ArrayList<>()).add(operation.name());
      }
    }
    return names;
  }

  private ParameterException refusal(String reason) {
    return new ParameterException(new CommandLine(this), reason);
  }

  private void createFixtures(List<Operation> operations, Path work, Scale scale)
      throws IOException, InterruptedException {
    List<Fixture> needed =
        operations.stream().map(Operation::fixture).filter(Objects::nonNull).distinct().toList();
    for (Fixture fixture : needed) {
      fixture.create(work, scale);
    }
    if (needed.contains(Fixture.SPARK_SMALL) || needed.contains(Fixture.SPARK_LARGE)) {
      List<String> tables =
          List.of(
              Fixture.SPARK_SMALL.in(work).toString(),
              Integer.toString(ShapeTable.SMALL),
              Fixture.SPARK_LARGE.in(work).toString(),
              Integer.toString(rows));
      runPeer(Entrant.SPARK, SPARK_TABLES, tables, work);
    }
    if (needed.contains(Fixture.MANY_FILES)) {
      // All contenders list the files from a checkpoint that Kernel wrote.
      runPeer(Entrant.KERNEL, CHECKPOINTER, List.of(Fixture.MANY_FILES.in(work).toString()), work);
    }
  }

  private void runPeer(Entrant peer, String main, List<String> arguments, Path work)
      throws IOException, InterruptedException {
    if (!Processes.run(
        Processes.java(options(peer, heap), peer.classPath(), main, arguments), work, Map.of())) {
      throw new IOException(peer.title + " could not prepare " + arguments);
    }
  }

  private List<Result> run(Heat heat, String heapSize, Cloud cloud, Path work)
      throws IOException, InterruptedException {
    Entrant entrant = heat.entrant();
    Path folder = Files.createDirectory(work.resolve(entrant.toString()));
    ObjectMapper json = new ObjectMapper();
    json.writeValue(folder.resolve(Heat.PLAN).toFile(), heat);
    String classPath = entrant.classPath();
    if (!cloud.environment.isEmpty()) {
      // The command line has the modules for both stores, which no other work should have to load.
      classPath += File.pathSeparator + Build.classPath("runtime/cli");
    }
    List<String> command =
        Processes.java(options(entrant, heapSize), classPath, Heat.class.getName(), List.of());
    List<Result> results =
        Processes.run(command, folder, cloud.environment)
            ? List.of(json.readValue(folder.resolve(Heat.RESULTS).toFile(), Result[].class))
            : heat.operations().stream().map(failed -> new Result(failed, entrant, null)).toList();
    Tables.delete(folder);
    return results;
  }

  private List<String> options(Entrant entrant, String heapSize) {
    List<String> options = new ArrayList<>(List.of("-Dbenchmark.home=" + Build.home()));
    if (entrant == Entrant.DELTA_RS) {
      // This JVM only directs a Python process, which needs the memory more.
      return options;
    }
    options.addAll(List.of("-Xms" + heapSize, "-Xmx" + heapSize, "-XX:+AlwaysPreTouch"));
    if (entrant == Entrant.SPARK) {
      options.addAll(Entrant.SPARK_OPTIONS);
    }
    options.addAll(jvmOptions);
    return options;
  }
}

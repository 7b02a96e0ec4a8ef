package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Workload.check;
import static dev.deltaic.benchmark.Workload.checked;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The command line, from the start of its process to the end, with output as JSON lines. Deltaic's
 * runs through its launcher, whose first run on a machine is not timed.
 */
final class Commands {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MOST_RUNS = 5;

  private static final String SCHEMA =
      "id long, customer_id long, product string, status string, quantity int,"
          + " unit_price decimal(18,2), order_date date, created_at timestamp, note string";

  private Commands() {}

  static double detail(Workload work) throws Exception {
    Path table = work.table(Fixture.SMALL_FILES);
    Digest files = new Digest(work.scale.commits(), DeltaLog.addedBytes(table));
    return read(
        work,
        List.of("detail", table.toString()),
        line -> new Digest(line.path("numFiles").asLong(), line.path("sizeInBytes").asLong()),
        files);
  }

  static double filter(Workload work) throws Exception {
    int bound = Orders.CUSTOMERS / 10_000;
    Digest matches =
        Orders.upTo(work.scale.fifth())
            .filter(order -> order.customerId() < bound)
            .map(order -> new Digest(1, Digest.ofLine(order.id(), order.quantity())))
            .reduce(Digest.EMPTY, Digest::plus);
    return read(
        work,
        List.of(
            "cat", work.loaded(work.scale.fifth()).toString(), "--where=customer_id < " + bound),
        row -> new Digest(1, Digest.ofLine(row.path("id").asLong(), row.path("quantity").asInt())),
        matches);
  }

  static double history(Workload work) throws Exception {
    long last = work.scale.commits();
    return read(
        work,
        List.of("history", work.table(Fixture.SMALL_FILES).toString()),
        // The first commit says nothing of itself, and delta-rs leaves it out.
        commit ->
            new Digest(
                Long.signum(commit.path("version").asLong()), commit.path("version").asLong()),
        new Digest(last, last * (last + 1) / 2));
  }

  static double importCsv(Workload work, int rows) throws Exception {
    Path file = Files.createDirectories(work.tables.next()).resolve("orders.csv");
    Stream<String> lines =
        Stream.concat(
            Stream.of(SCHEMA.replaceAll(" [a-z]+(\\(.*?\\))?(,|$) ?", "$2")),
            Orders.upTo(rows).map(Commands::line));
    Files.write(file, lines.toList());
    return write(
        work,
        rows,
        table -> List.of("import", table.toString(), file.toString(), "--schema=" + SCHEMA));
  }

  static double optimize(Workload work) throws Exception {
    return write(
        work,
        work.scale.commits(),
        table -> {
          Tables.copy(work.table(Fixture.SMALL_FILES), table);
          return List.of("optimize", table.toString());
        });
  }

  private interface Change {
    List<String> arguments(Path table) throws IOException;
  }

  /** Times a command that leaves a table with the first orders, in far fewer files than rows. */
  private static double write(Workload work, int rows, Change change) throws Exception {
    Digest orders = Digest.of(Orders.upTo(rows).parallel());
    return work.sampler.coldMedianMillis(
        MOST_RUNS,
        () -> {
          Path table = work.tables.next();
          long nanos = run(work, change.arguments(table)).nanos();
          check(work.contender.contents(table), orders);
          check(DeltaLog.liveFiles(table).size() <= 1 + rows / 100_000, true);
          return nanos;
        });
  }

  private static double read(
      Workload work, List<String> arguments, Function<JsonNode, Digest> digest, Digest expected)
      throws Exception {
    return work.sampler.coldMedianMillis(
        MOST_RUNS,
        () ->
            checked(
                run(work, arguments)
                    .map(lines -> lines.stream().map(digest).reduce(Digest.EMPTY, Digest::plus)),
                expected));
  }

  private static Timed<List<JsonNode>> run(Workload work, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(work.contender.commandLine());
    command.addAll(arguments);
    command.add("--format=jsonl");
    Timed<String> output = Processes.time(command);
    List<JsonNode> lines = new ArrayList<>();
    for (String line : output.answer().lines().toList()) {
      lines.add(JSON.readTree(line));
    }
    return new Timed<>(output.nanos(), lines);
  }

  private static String line(Order order) {
    return Stream.of(
            order.id(),
            order.customerId(),
            order.product(),
            order.status(),
            order.quantity(),
            order.unitPrice(),
            order.orderDate(),
            order.createdAt(),
            Objects.requireNonNullElse(order.note(), ""))
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }
}

package dev.deltaic.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltaic.benchmark.Order.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** delta-rs, in a Python process that does the timing itself. See {@code delta_rs.py}. */
final class DeltaRsContender implements Contender {
  /** The last optimised build on conda-forge. Its 1.x builds are debug builds, ten times slower. */
  private static final String VERSION = "0.18.2";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Function<Path, String> locate;
  private final Process process;
  private final PrintWriter requests;
  private final BufferedReader replies;

  DeltaRsContender() throws IOException {
    this(Path::toString);
  }

  private DeltaRsContender(Function<Path, String> locate) throws IOException {
    this.locate = locate;
    ProcessBuilder python = new ProcessBuilder(python("delta_rs.py"));
    // It keeps the memory that it frees, as the JVMs keep their pre-touched heaps. On a virtual
    // machine, faulting pages in again can double its times.
    python.environment().put("ARROW_DEFAULT_MEMORY_POOL", "system");
    python.environment().put("MALLOC_MMAP_MAX_", "0");
    python.environment().put("MALLOC_TRIM_THRESHOLD_", Long.toString(16L << 30));
    python.environment().put("MALLOC_TOP_PAD_", Long.toString(256L << 20));
    process = python.redirectError(Redirect.INHERIT).start();
    requests = new PrintWriter(process.outputWriter(UTF_8), true);
    replies = process.inputReader(UTF_8);
  }

  /** Installs delta-rs if it is not there yet. If that cannot be done, says why and gives false. */
  static boolean install() throws IOException, InterruptedException {
    Path environment = environment();
    Path complete = environment.resolve("complete");
    if (Files.exists(complete)) {
      return true;
    }
    if (!Processes.isOnPath("micromamba")) {
      System.err.println("delta-rs is left out: installing it needs micromamba on the PATH.");
      return false;
    }
    System.err.println("Installing delta-rs " + VERSION + " in " + environment);
    List<String> command =
        List.of(
            "micromamba",
            "create",
            "--quiet",
            "--yes",
            "--prefix=" + environment,
            "--override-channels",
            "--channel=conda-forge",
            "deltalake=" + VERSION,
            "pyarrow",
            "numpy");
    if (!Processes.run(command, Build.home(), Map.of())) {
      System.err.println("delta-rs is left out: micromamba could not install it.");
      return false;
    }
    Files.createFile(complete);
    return true;
  }

  @Override
  public long append(Path table, int rows) {
    return call("append", table, rows).nanos();
  }

  /** This version of delta-rs never writes deletion vectors. */
  @Override
  public long appendWithoutDeletionVectors(Path table, int rows) {
    return append(table, rows);
  }

  @Override
  public long appendOne(Path table, long id) {
    return call("append_one", table, id).nanos();
  }

  @Override
  public Timed<Long> scan(Path table) {
    return call("scan", table).map(Digest::count);
  }

  @Override
  public Timed<Digest> filter(Path table, long customerIdBelow) {
    return call("filter", table, customerIdBelow);
  }

  @Override
  public Timed<Digest> findById(Path table, long id) {
    return call("find_by_id", table, id);
  }

  @Override
  public Timed<Digest> quantityByProduct(Path table) {
    return call("quantity_by_product", table);
  }

  @Override
  public Timed<Long> quantityOf(Path table, Status status) {
    return call("quantity_of", table, status).map(Digest::checksum);
  }

  @Override
  public Timed<Digest> top(Path table, int count) {
    return call("top", table, count);
  }

  @Override
  public Timed<Digest> idsAndQuantities(Path table) {
    return call("ids_and_quantities", table);
  }

  @Override
  public Timed<Digest> page(Path table, int first, int size) {
    return call("page", table, first, size);
  }

  @Override
  public Timed<Digest> finder(Path table, String product, int quantityAbove) {
    return call("finder", table, product, quantityAbove);
  }

  @Override
  public Timed<Long> countAt(Path table, long version) {
    return call("count_at", table, version).map(Digest::count);
  }

  @Override
  public Timed<Digest> poll(Path table) {
    return call("poll", table);
  }

  @Override
  public Digest contents(Path table) {
    return call("contents", table).answer();
  }

  @Override
  public long upsert(Path table, long[] ids, int revision) {
    return call("upsert", table, ids, revision).nanos();
  }

  @Override
  public long raisePrices(Path table, long from, long to) {
    return call("raise_prices", table, from, to).nanos();
  }

  @Override
  public long raisePrice(Path table, long id) {
    return call("raise_price", table, id).nanos();
  }

  @Override
  public long delete(Path table, long from, long to) {
    return call("delete", table, from, to).nanos();
  }

  @Override
  public long replace(Path table, long from, long to, long[] ids, int revision) {
    return call("replace", table, from, to, ids, revision).nanos();
  }

  @Override
  public long merge(Path table, long[] ids, int revision) {
    return call("merge", table, ids, revision).nanos();
  }

  @Override
  public Timed<Digest> revisions(Path table, long id) {
    return call("revisions", table, id);
  }

  @Override
  public Timed<Digest> diff(Path table, long from, long to) {
    return call("diff", table, from, to);
  }

  @Override
  public long restore(Path table, long version) {
    return call("restore", table, version).nanos();
  }

  @Override
  public long compact(Path table) {
    return call("compact", table).nanos();
  }

  @Override
  public long zOrder(Path table, long fileSize) {
    return call("z_order", table, fileSize).nanos();
  }

  /** This version moves the rows, but each of its files still spans nearly all values. */
  @Override
  public boolean zOrderNarrowsBounds() {
    return false;
  }

  @Override
  public long vacuum(Path table) {
    return call("vacuum", table).nanos();
  }

  @Override
  public Timed<Digest> changes(Path table, long from, long to) {
    return call("changes", table, from, to);
  }

  @Override
  public Timed<Long> history(Path table) {
    return call("history", table).map(Digest::count);
  }

  @Override
  public Timed<Digest> listFiles(Path table) {
    return call("list_files", table);
  }

  @Override
  public List<String> firstRowCommand(Path table) {
    // This leaves a copy whose small row groups give a first row sooner.
    var unused = firstRow(table);
    return Stream.concat(python("delta_rs_first_row.py").stream(), Stream.of(table + "-pyarrow"))
        .toList();
  }

  @Override
  public Timed<Long> firstRow(Path table) {
    return call("first_row", table).map(Digest::checksum);
  }

  @Override
  public Timed<Long> scanAnew(Path table) {
    return call("scan_anew", table).map(Digest::count);
  }

  @Override
  public List<String> commandLine() {
    return python("delta_rs_command.py");
  }

  @Override
  public Contender in(Store store) throws IOException {
    return new DeltaRsContender(store::uri);
  }

  @Override
  public ShapeContender shapes() {
    return new ShapeContender() {
      @Override
      public long append(Path table, Shape<?, ?> shape, int rows) {
        return call("append_shape", table, shape.name(), rows).nanos();
      }

      @Override
      public Timed<Long> scan(Path table, Shape<?, ?> shape) {
        return DeltaRsContender.this.scan(table);
      }

      @Override
      public Timed<Digest> findById(Path table, Shape<?, ?> shape, long number) {
        return call("find_in_shape", table, shape.name(), number);
      }

      @Override
      public long upsert(Path table, Shape<?, ?> shape, long[] numbers, int revision) {
        return call("upsert_shape", table, shape.name(), numbers, revision).nanos();
      }

      @Override
      public Digest contents(Path table, Shape<?, ?> shape) {
        return call("shape_contents", table).answer();
      }
    };
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }

  private Timed<Digest> call(String method, Path table, Object... arguments) {
    try {
      requests.println(JSON.writeValueAsString(List.of(method, locate.apply(table), arguments)));
      String line = replies.readLine();
      if (line == null) {
        throw new IOException("The Python process has ended");
      }
      JsonNode reply = JSON.readTree(line);
      if (reply.isTextual()) {
        throw new IOException(reply.asText());
      }
      Digest digest = new Digest(reply.required(1).asLong(), reply.required(2).asLong());
      return new Timed<>(reply.required(0).asLong(), digest);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> python(String script) {
    return List.of(
        environment().resolve("bin/python").toString(),
        "-B",
        Build.home().resolve("src/main/python").resolve(script).toString());
  }

  private static Path environment() {
    return Build.home().resolve("target/delta-rs-" + VERSION);
  }
}

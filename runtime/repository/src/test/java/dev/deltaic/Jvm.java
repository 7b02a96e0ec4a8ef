package dev.deltaic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Another process, which is talked to in lines of text. */
public final class Jvm implements AutoCloseable {
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto");

  private final Process process;
  private final BufferedReader output;

  /** One that starts quickly. */
  public Jvm(Class<?> main, String heap, Object... arguments) {
    this(List.of(), main, heap, arguments);
  }

  /** The launcher is a command that runs its further arguments. */
  public Jvm(List<String> launcher, Class<?> main, String heap, Object... arguments) {
    this(launcher, QUICK_START, main, heap, arguments);
  }

  /** One with the collector and the compilers that users have. */
  static Jvm ordinary(Class<?> main, String heap, Object... arguments) {
    return new Jvm(List.of(), List.of(), main, heap, arguments);
  }

  private Jvm(
      List<String> launcher, List<String> options, Class<?> main, String heap, Object[] arguments) {
    List<String> command = new ArrayList<>(launcher);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    // A killed JVM would leave its performance data behind.
    command.addAll(List.of("-XX:-UsePerfData", "-Xmx" + heap));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    output = process.inputReader(UTF_8);
  }

  public void send(Object... words) throws IOException {
    String line = Arrays.stream(words).map(Object::toString).collect(Collectors.joining("\t"));
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** The next line, which must be a number. */
  public long number() throws IOException {
    String line = output.readLine();
    if (line == null || !line.matches("\\d+")) {
      process.getOutputStream().close();
      throw new AssertionError(line + "\n" + String.join("\n", rest()));
    }
    return Long.parseLong(line);
  }

  public List<String> rest() {
    return output.lines().toList();
  }

  /** Waits for it to succeed, and gives the last line that it printed. */
  String result() throws InterruptedException {
    String printed = String.join("\n", rest()).strip();
    assertThat(exitCode()).as(printed).isZero();
    return printed.substring(printed.lastIndexOf('\n') + 1);
  }

  public int exitCode() throws InterruptedException {
    return process.waitFor();
  }

  /** Sends SIGKILL. Unlike {@code Process}, the handle leaves the output readable. */
  public void kill() {
    process.toHandle().destroyForcibly();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}

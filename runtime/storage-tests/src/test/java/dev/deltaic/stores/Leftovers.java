package dev.deltaic.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The threads and handles that this process holds. */
final class Leftovers {
  /** What the paths of our temporary files match. */
  static final String TEMPORARY = ".*/deltaic\\d+.*";

  private static final Path HANDLES = Path.of("/proc/self/fd");

  private Leftovers() {}

  static void assumeHandlesAreListed() {
    assumeTrue(Files.isDirectory(HANDLES));
  }

  static Set<Thread> threads(String prefix) {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().startsWith(prefix));
    return threads;
  }

  static void assertAllEnd(Set<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join(10_000);
    }
    assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
  }

  static List<String> handles(String pattern) throws IOException {
    List<String> open = new ArrayList<>();
    try (Stream<Path> handles = Files.list(HANDLES)) {
      for (Path handle : handles.toList()) {
        try {
          open.add(Files.readSymbolicLink(handle).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // As is that of the listing itself.
        }
      }
    }
    open.removeIf(handle -> !handle.matches(pattern));
    return open;
  }
}

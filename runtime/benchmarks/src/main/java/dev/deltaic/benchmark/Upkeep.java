package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Workload.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Maintenance, each time on a new copy of a table. It must change no row. */
final class Upkeep {
  private static final int Z_ORDERED_FILES = 8;

  private interface Step {
    long nanos(Path copy, long nanosToCopy) throws Exception;
  }

  private Upkeep() {}

  static double compact(Workload work) throws Exception {
    Path table = work.table(Fixture.SMALL_FILES);
    check(DeltaLog.liveFiles(table).size(), work.scale.commits());
    return time(
        work,
        table,
        work.scale.commits(),
        (copy, nanosToCopy) -> {
          long nanos = work.contender.compact(copy);
          check(DeltaLog.liveFiles(copy).size(), 1);
          return nanosToCopy + nanos;
        });
  }

  static double zOrder(Workload work) throws Exception {
    Path table = work.loaded(work.scale.fifth());
    Set<String> before = DeltaLog.liveFiles(table);
    long fileSize = DeltaLog.addedBytes(table) / Z_ORDERED_FILES;
    return time(
        work,
        table,
        work.scale.fifth(),
        (copy, nanosToCopy) -> {
          long nanos = work.contender.zOrder(copy, fileSize);
          check(Collections.disjoint(DeltaLog.liveFiles(copy), before), true);
          if (work.contender.zOrderNarrowsBounds()) {
            check(liesApart(DeltaLog.newestStatistics(copy)), true);
          }
          return nanos;
        });
  }

  /** Whether the files' bounds cover, on average, well below all customers and quantities. */
  private static boolean liesApart(List<JsonNode> files) {
    double covered = 0;
    for (JsonNode file : files) {
      covered += span(file, "customer_id") / Orders.CUSTOMERS * span(file, "quantity") / 100;
    }
    return covered < 0.75 * files.size();
  }

  private static double span(JsonNode statistics, String column) {
    return statistics.required("maxValues").required(column).asDouble()
        - statistics.required("minValues").required(column).asDouble();
  }

  static double vacuum(Workload work) throws Exception {
    Path table = work.table(Fixture.DEAD_FILES);
    check(Tables.countDataFiles(table), work.scale.commits() + 1L);
    return time(
        work,
        table,
        work.scale.commits(),
        (copy, nanosToCopy) -> {
          long nanos = work.contender.vacuum(copy);
          check(Tables.countDataFiles(copy), 1L);
          return nanos;
        });
  }

  private static double time(Workload work, Path table, int rows, Step step) throws Exception {
    AtomicReference<Path> last = new AtomicReference<>(table);
    double millis =
        work.sampler
            .patient()
            .medianMillis(
                50,
                () -> {
                  long start = System.nanoTime();
                  Path copy = work.tables.copy(table);
                  last.set(copy);
                  return step.nanos(copy, System.nanoTime() - start);
                });
    check(
        work.contender.contents(Objects.requireNonNull(last.get())), Digest.of(Orders.upTo(rows)));
    return millis;
  }
}

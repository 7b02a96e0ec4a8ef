package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Workload.check;
import static dev.deltaic.benchmark.Workload.checked;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The operations on one shape at one size, each with a check of its outcome.
 *
 * @param fixture the table to work on, if the contender does not write its own
 */
record ShapeTable(Shape<?, ?> shape, boolean isLarge, @Nullable Fixture fixture) {
  static final int SMALL = 1000;

  private static final long KEPT_BYTES = 20 << 20;

  String name() {
    return shape.name() + (isLarge ? "-large" : "-small");
  }

  /** Adds as many rows as the table has, through a handle that is open. */
  double append(Workload work) throws Exception {
    Path loaded = loaded(work);
    if (!isLarge) {
      Path table = work.tables.copy(loaded);
      work.contender.shapes().append(table, shape, SMALL);
      check(work.contender.shapes().contents(table, shape), digest(work).plus(digest(work)));
    }
    return appends(work, () -> work.tables.copy(loaded), 2L * rows(work));
  }

  double create(Workload work) throws Exception {
    return appends(work, work.tables::next, rows(work));
  }

  private double appends(Workload work, Callable<Path> tables, long rowsAfter) throws Exception {
    return work.sampler.settledMedianMillis(
        500,
        () -> {
          Path table = tables.call();
          long nanos = work.contender.shapes().append(table, shape, rows(work));
          check(DeltaLog.addedRows(table), rowsAfter);
          discard(table);
          return nanos;
        });
  }

  double fileSize(Workload work) throws Exception {
    return DeltaLog.addedBytes(loaded(work)) / 1e6;
  }

  double scan(Workload work) throws Exception {
    Path table = loaded(work);
    long rows = rows(work);
    return median(work, 2000, () -> checked(work.contender.shapes().scan(table, shape), rows));
  }

  private double median(Workload work, int mostRuns, Sampler.Run run) throws Exception {
    return isLarge
        ? work.sampler.settledMedianMillis(mostRuns, run)
        : work.sampler.medianMillis(mostRuns, run);
  }

  double findById(Workload work) throws Exception {
    Path table = loaded(work);
    Ledger ledger = new Ledger(rows(work));
    return median(
        work,
        5000,
        () -> {
          long n = ledger.draw(1)[0];
          return checked(work.contender.shapes().findById(table, shape, n), shape.digest(n, 0));
        });
  }

  double upsert(Workload work, int rows, int mostRuns) throws Exception {
    Path table = work.tables.copy(loaded(work));
    Ledger ledger = new Ledger(rows(work));
    double millis =
        work.sampler.medianMillis(
            mostRuns,
            () -> {
              long[] numbers = ledger.draw(rows);
              return work.contender.shapes().upsert(table, shape, numbers, ledger.revise(numbers));
            });
    check(work.contender.shapes().contents(table, shape), ledger.digest(shape::digest));
    discard(table);
    return millis;
  }

  Path loaded(Workload work) throws Exception {
    return work.once(
        name(),
        Path.class,
        () -> {
          Path table = fixture == null ? work.tables.next() : work.table(fixture);
          if (fixture == null) {
            work.contender.shapes().append(table, shape, rows(work));
          }
          check(work.contender.shapes().contents(table, shape), digest(work));
          return table;
        });
  }

  /** Deletes only a few large files: after many, ext4 is slow to make files for some seconds. */
  private void discard(Path table) throws IOException {
    if (!shape.equals(Shapes.PARTITIONS) && DeltaLog.addedBytes(table) > KEPT_BYTES) {
      Tables.delete(table);
    }
  }

  private Digest digest(Workload work) {
    return new Ledger(rows(work)).digest(shape::digest);
  }

  private int rows(Workload work) {
    return isLarge ? Math.max(1, work.scale.rows() / shape.share()) : SMALL;
  }
}

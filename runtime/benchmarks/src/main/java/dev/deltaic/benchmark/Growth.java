package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Workload.check;
import static dev.deltaic.benchmark.Workload.checked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** Work on tables of many files or commits, which the other suites do not time. */
final class Growth {
  /** Its last files are real, and hold the orders from {@code firstId} on. */
  private record ManyFiles(Path table, long firstId, int rows) {}

  private Growth() {}

  static double listFiles(Workload work) throws Exception {
    ManyFiles many = manyFiles(work);
    Digest files = new Digest(work.scale.files() + many.rows(), DeltaLog.addedBytes(many.table()));
    return work.median(200, () -> work.contender.listFiles(many.table()), files);
  }

  static double findAmongFiles(Workload work) throws Exception {
    ManyFiles many = manyFiles(work);
    return find(work, many.table(), many.firstId(), many.rows());
  }

  static double commitAmongFiles(Workload work) throws Exception {
    ManyFiles many = manyFiles(work);
    Path table = work.tables.copy(many.table());
    AtomicLong id = new AtomicLong(many.firstId() + many.rows());
    double millis =
        work.sampler.medianMillis(50, () -> work.contender.appendOne(table, id.getAndIncrement()));
    check(
        work.contender.listFiles(table).answer().count(),
        work.scale.files() + id.get() - many.firstId());
    return millis;
  }

  /** The JIT compiler needs thousands of commits, which would all count against the larger size. */
  static double commitInARow(Workload work) throws Exception {
    return work.sampler
        .unlessOnce(new Sampler(2, 3, Duration.ofSeconds(4)))
        .medianMillis(3, () -> Math.round(Versions.commit(work) * work.scale.commits() * 1e6));
  }

  static double findAfterCommits(Workload work) throws Exception {
    return find(work, Versions.committed(work), 0, work.scale.commits());
  }

  static double compact(Workload work) throws Exception {
    work.create(Fixture.SMALL_FILES);
    return Upkeep.compact(work);
  }

  private static double find(Workload work, Path table, long firstId, int rows) throws Exception {
    Random random = new Random(Workload.SEED);
    return work.sampler.medianMillis(
        5000,
        () -> {
          long id = firstId + random.nextInt(rows);
          return checked(work.contender.findById(table, id), Digest.of(Orders.of(id, 0)));
        });
  }

  private static ManyFiles manyFiles(Workload work) throws Exception {
    return work.once(
        "many-files",
        ManyFiles.class,
        () -> {
          Path table = work.tables.next();
          DeltaLog.create(table, work.scale.files());
          long firstId = work.scale.files() * DeltaLog.ROWS_PER_FILE;
          int rows = 0;
          while (!Files.exists(table.resolve("_delta_log/_last_checkpoint"))) {
            work.contender.appendOne(table, firstId + rows++);
          }
          return new ManyFiles(table, firstId, rows);
        });
  }
}

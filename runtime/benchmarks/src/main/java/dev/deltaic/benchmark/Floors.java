package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Operation.oursOnly;

import java.nio.file.Path;
import java.util.List;

/** The rows that show how far a read or an append is from the work that it cannot avoid. */
final class Floors {
  private Floors() {}

  static List<Operation> operations() {
    return List.of(
        read("read", "scan", ReadFloor.ORDERS, Shapes.SEQUENTIAL),
        read("filter", "filter", ReadFloor.FILTER, Shapes.SEQUENTIAL),
        read("projection", "projection", ReadFloor.PROJECTION, Shapes.SEQUENTIAL),
        read("composite", "scan with composite keys", ReadFloor.ORDER_LINES, Shapes.COMPOSITE),
        read("nested", "scan of lists and maps", ReadFloor.BASKETS, Shapes.NESTED),
        oursOnly(
                "floor-spark",
                "Floor: scan of Spark's table",
                work -> ReadFloor.ORDERS.time(work, work.table(Fixture.SPARK_LARGE)))
            .on(Fixture.SPARK_LARGE),
        oursOnly(
            "floor-first-row",
            "Floor: new process to first page",
            work -> ReadFloor.inNewProcess(work, table(work, Shapes.SEQUENTIAL, false))),
        oursOnly("floor-fetch", "Floor: fetch each order from the heap", WriteFloor::fetch),
        oursOnly(
            "floor-compress",
            "Floor: compress the same pages",
            work -> WriteFloor.compress(work, table(work, Shapes.SEQUENTIAL, true))),
        oursOnly(
            "floor-write",
            "Floor: force the same bytes to disk",
            work -> WriteFloor.force(work, table(work, Shapes.SEQUENTIAL, true))),
        oursOnly(
            "floor-partitions",
            "Floor: force 365 small files to disk",
            work -> WriteFloor.force(work, table(work, Shapes.PARTITIONS, false))),
        oursOnly("floor-commit", "Floor: force a data file and a commit", WriteFloor::commit));
  }

  private static Operation read(String name, String what, ReadFloor floor, Shape<?, ?> shape) {
    return oursOnly(
        "floor-" + name, "Floor: " + what, work -> floor.time(work, table(work, shape, true)));
  }

  private static Path table(Workload work, Shape<?, ?> shape, boolean isLarge) throws Exception {
    return new ShapeTable(shape, isLarge, null).loaded(work);
  }
}

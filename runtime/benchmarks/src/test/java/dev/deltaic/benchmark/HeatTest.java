package dev.deltaic.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Lakehouse;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeatTest {
  private static final Scale TINY = new Scale(5000, 6, 20);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"orders", "shapes", "limits"})
  void deltaicGivesTheRightAnswerToEveryOperation(String suite) throws Exception {
    List<String> names = Suite.named(suite).operations().stream().map(Operation::name).toList();

    try (Contender deltaic = new DeltaicContender()) {
      assertThat(run(deltaic, suite, names))
          .hasSameSizeAs(names)
          .allSatisfy(result -> assertThat(result.figure()).as("%s", result).isPositive());
    }
    for (Comparison comparison : Suite.named(suite).comparisons()) {
      assertThat(names).contains(comparison.dividend(), comparison.divisor());
    }
    assertThat(names).doesNotHaveDuplicates().containsAll(Suite.named(suite).headlines());
  }

  @ParameterizedTest
  @CsvSource({
    "upsert-1, upsert",
    "update-where, raisePrices",
    "delete-where, delete",
    "replace-where, replace",
    "merge, merge",
    "transaction, raisePrice",
    "restore, restore",
    "compact, compact",
    "z-order, zOrder",
    "vacuum, vacuum",
    "threads-64, upsertEach"
  })
  void aContenderThatSkipsItsWorkGetsNoFigure(String operation, String skipped) throws Exception {
    try (Contender deltaic = new DeltaicContender()) {
      Contender idle = replacing(deltaic, skipped, table -> {});

      assertThat(run(idle, "orders", List.of(operation)))
          .containsExactly(new Result(operation, Entrant.DELTAIC, null));
    }
  }

  @Test
  void aZOrderThatOnlyCopiesGetsNoFigure() throws Exception {
    try (Contender deltaic = new DeltaicContender()) {
      Contender copying =
          replacing(
              deltaic,
              "zOrder",
              table -> {
                try (Lakehouse lake = DeltaicContender.open(table)) {
                  OrderRepository orders = new OrderRepository(lake);
                  orders.overwrite(orders.findAll());
                }
              });

      assertThat(run(copying, "orders", List.of("z-order")))
          .containsExactly(new Result("z-order", Entrant.DELTAIC, null));
    }
  }

  /** A contender that does something else to the table in place of one of its writes. */
  private static Contender replacing(Contender real, String write, Consumer<Path> instead) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (!method.getName().equals(write)) {
            return method.invoke(real, arguments);
          }
          instead.accept((Path) arguments[0]);
          return 1L;
        };
    return (Contender)
        Proxy.newProxyInstance(
            Contender.class.getClassLoader(), new Class<?>[] {Contender.class}, handler);
  }

  private List<Result> run(Contender contender, String suite, List<String> names) throws Exception {
    if (suite.equals("shapes")) {
      // Spark is not at hand, so tables with the same rows and features stand in for its own.
      contender.appendWithoutDeletionVectors(Fixture.SPARK_SMALL.in(directory), ShapeTable.SMALL);
      contender.appendWithoutDeletionVectors(Fixture.SPARK_LARGE.in(directory), TINY.rows());
    }
    for (Operation operation : Suite.named(suite).operations()) {
      if (names.contains(operation.name()) && operation.fixture() != null) {
        operation.fixture().create(directory, TINY);
      }
    }
    return new Heat(Entrant.DELTAIC, suite, names, TINY, true, directory.toString())
        .run(contender, directory);
  }
}

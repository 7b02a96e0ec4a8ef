package dev.deltaic.stores;

import static dev.deltaic.stores.Leftovers.handles;
import static dev.deltaic.stores.Leftovers.threads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.Lakehouse;
import dev.deltaic.Repository;
import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Interceptor.Call;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is left in the process and in the store once a lakehouse is closed. */
abstract class LeakScenarios extends LakeFixture {

  private final Server server;

  LeakScenarios(Server server) {
    super(server.storage(), server.newRoot());
    this.server = server;
  }

  @BeforeEach
  void writeFourFiles() {
    Leftovers.assumeHandlesAreListed();
    open().appendAll(LongStream.range(0, 400).mapToObj(id -> Item.of(id).on("s" + id % 4)));
    closeLakehouses();
  }

  private static void abandonStreams(Lakehouse lake) {
    Repository<Item, Long> items = lake.repository(Item.class, Long.class);
    for (Stream<?> stream : List.of(items.stream(), items.diff(0, 1), lake.table("items").rows())) {
      assertThat(stream.iterator().next()).isNotNull();
    }
  }

  @Test
  void abandonedStreamsAndAWriteThatFailsMidUploadLeaveNothing() throws Exception {
    List<String> before = files("");
    Set<Thread> others = threads("deltaic");
    Set<Thread> started;
    List<String> keys = new CopyOnWriteArrayList<>();
    Interceptor newFiles =
        (call, target, proceed) -> {
          if (call == Call.CREATE) {
            keys.add(target.uri().getPath().substring(1));
          }
          return proceed.get();
        };
    try (Lakehouse lake = Lakehouse.builder().storage(storage.intercepted(newFiles)).open(root)) {
      Stream<Item> failing = failingDuringAnUpload(keys);
      assertThatThrownBy(() -> lake.repository(Item.class, Long.class).appendAll(failing))
          .hasMessage("The source failed.");
      abandonStreams(lake);
      started = threads("deltaic");
      started.removeAll(others);
    }

    assertThat(started).anyMatch(thread -> thread.getName().startsWith("deltaic-io-"));
    Leftovers.assertAllEnd(started);
    assertThat(keys).noneMatch(server::hasUnfinishedUpload);
    assertThat(files("")).isEqualTo(before);
    assertThat(handles(Leftovers.TEMPORARY)).isEmpty();
  }

  /** Rows that do not compress, until the store holds a part of one of the files. */
  private Stream<Item> failingDuringAnUpload(List<String> keys) {
    Random random = new Random(1);
    byte[] noise = new byte[600];
    return LongStream.range(0, 1_000_000)
        .mapToObj(
            id -> {
              if (id % 5000 == 0 && keys.stream().anyMatch(server::hasUnfinishedUpload)) {
                throw new IllegalStateException("The source failed.");
              }
              random.nextBytes(noise);
              return new Item(id, "large", 0, Base64.getEncoder().encodeToString(noise));
            });
  }

  @Test
  void theDefaultClientGainsNoThreadOrConnectionFromALakehouse() throws Exception {
    Jvm.run(server.environments().get(0), Reopener.class, root).success();
  }

  /** The client's pools vary by a few, whereas a leak would add one or more in each round. */
  static final class Reopener {
    private static final int ROUNDS = 24;

    public static void main(String[] arguments) throws IOException {
      int threads = 0;
      int connections = 0;
      for (int round = -3; round < ROUNDS; round++) {
        if (round == 0) {
          threads = threads("").size();
          connections = handles("socket:.*").size();
        }
        try (Lakehouse lake = Lakehouse.open(arguments[0])) {
          abandonStreams(lake);
        }
      }
      assertThat(connections).isPositive();
      assertThat(handles("socket:.*")).hasSizeLessThan(connections + ROUNDS / 2);
      assertThat(threads("")).hasSizeLessThan(threads + ROUNDS / 2);
      assertThat(threads("")).filteredOn(t -> !t.isDaemon()).containsOnly(Thread.currentThread());
    }
  }
}

package dev.deltaic.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FuzzTest {
  @TempDir Path root;

  @Test
  @Timeout(value = 60, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anyDamageGivesRowsOrAClearErrorInLittleTimeAndHeap() throws InterruptedException {
    int rounds = Effort.of(8, 80);
    try (Jvm local = new Jvm(Fuzzer.class, "96m", Effort.SEED, rounds, root);
        Jvm remote = new Jvm(Fuzzer.class, "96m", -Effort.SEED, rounds)) {
      for (Jvm fuzzer : List.of(local, remote)) {
        String output = String.join("\n", fuzzer.rest());

        assertThat(fuzzer.exitCode()).as(output).isZero();
        assertThat(output).contains("all read=", "clear errors=");
        Effort.report("mutations", output);
      }
    }
  }
}

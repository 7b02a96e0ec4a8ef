package dev.deltaic.internal.table.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class GapCheckTest extends LogFixture {
  private Instant now = Instant.ofEpochMilli(NOW);

  @Test
  void aReaderNoticesAGapWithinAMinuteThoughItsClockStandsStill() throws IOException {
    DeltaLog writer = create(2);
    Clock fixed = Clock.fixed(now, ZoneOffset.UTC);
    DeltaLog reader =
        new DeltaLog(Location.of(root), Workers.CALLER, fixed, ZoneOffset.UTC, () -> now);
    assertThat(reader.latest()).map(Snapshot::version).contains(2L);
    commit(writer, add("f3"));
    commit(writer, add("f4"));
    Files.delete(logFile(3, ".json"));

    now = now.plusSeconds(60);

    for (int read = 0; read < 2; read++) {
      assertThatThrownBy(reader::latest).hasMessageContaining(logFile(3, ".json").toString());
    }
  }
}

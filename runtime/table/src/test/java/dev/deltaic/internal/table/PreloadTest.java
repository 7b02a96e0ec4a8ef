package dev.deltaic.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.vector.Batch;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PreloadTest {
  /** A failure to preload is only logged, so nothing else would notice a lost sample. */
  @Test
  void theSampleIsRead() throws IOException {
    Batch rows = Preload.readSample();

    assertThat(rows.size()).isEqualTo(100);
    assertThat(rows.schema().fields())
        .extracting(Field::name)
        .containsExactly("id", "text", "count", "amount", "day", "time");
  }
}

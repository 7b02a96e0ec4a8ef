package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointIntervalTest extends LakeFixture {
  @ParameterizedTest
  @CsvSource({"200, 10 20 30 40 50", "201, 20 40", "401, 50"})
  void aLongerCheckpointComesLessOften(int files, String versions) {
    items.appendAll(LongStream.range(0, files).mapToObj(id -> new Item(id, "s" + id, 1, null)));
    for (int version = 2; version <= 50; version++) {
      items.schema().setProperty("owner", "team" + version);
    }

    assertThat(filesEndingIn(".checkpoint.parquet"))
        .map(file -> file.getFileName().toString().replaceAll("^0+|\\..*", ""))
        .containsExactly(versions.split(" "));
  }
}

package dev.deltaic.storage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardStorageTest {
  @ParameterizedTest
  @CsvSource({
    "s3://bucket/a, dev.deltaic:deltaic-s3",
    "abfss://c@a.dfs.core.windows.net/a?sig=secret, dev.deltaic:deltaic-azure",
    "gs://user:secret@bucket/a, Use a local path"
  })
  void aSchemeWithoutItsModuleNamesTheWayOut(String uri, String advice) {
    assertThatThrownBy(() -> Location.of(Location.toUri(uri)))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("secret");
  }
}

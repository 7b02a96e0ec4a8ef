package dev.deltaic.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here builds a client or makes a request. */
class S3UrisTest {
  @Test
  void bothSchemesNameOnePlace() {
    Location table = at("s3://bucket/a%20b/t/");
    assertThat(table).hasToString("s3://bucket/a b/t").isEqualTo(at("s3a://bucket/a%20b/t"));
    assertThat(table.resolve(URI.create("s3a://bucket/a%20b/t/f"))).isEqualTo(table.resolve("f"));
    assertThat(table.resolve(URI.create("/x/f"))).hasToString("s3://bucket/x/f");
    assertThat(table.isWithin(at("s3://bucket"))).isTrue();
    assertThat(table.isWithin(at("s3://bucket2"))).isFalse();
    assertThat(table.resolve(URI.create("file:///a%20b/t/f")).isWithin(table)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3a://key:secret@bucket/t",
        "s3a://key:secret/more@bucket/t",
        "s3://bucket/t?X-Amz-Signature=secret",
        "s3:///t"
      })
  void credentialsInAUriAreRefusedWithoutBeingQuoted(String uri) {
    assertThatThrownBy(() -> at(uri))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("An S3 URI is")
        .hasMessageNotContaining("secret");
  }

  private static Location at(String uri) {
    return Location.of(Location.toUri(uri));
  }
}

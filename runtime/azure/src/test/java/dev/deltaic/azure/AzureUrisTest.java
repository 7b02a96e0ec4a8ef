package dev.deltaic.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here makes a request. */
class AzureUrisTest {
  @ParameterizedTest
  @CsvSource({
    "abfss://c@acct.dfs.core.windows.net/a%20b+/t, acct.blob.core.windows.net, c, /a b+/t",
    "wasbs://c@Acct.blob.core.usgovcloudapi.net, acct.blob.core.usgovcloudapi.net, c, ''",
    "https://acct.z12.dfs.storage.azure.net/c/t, acct.z12.blob.storage.azure.net, c, /t",
    "abfss://My_Space@onelake.dfs.fabric.microsoft.com/x.Lakehouse/Tables/dbo,"
        + " onelake.blob.fabric.microsoft.com, My_Space, /x.Lakehouse/Tables/dbo",
    "https://westus-onelake.dfs.fabric.microsoft.com/My%20Space/1f-2e/Tables,"
        + " westus-onelake.blob.fabric.microsoft.com, My Space, /1f-2e/Tables",
    "https://ab12.zab.dfs.fabric.microsoft.com/ab-12/1f, ab12.zab.blob.fabric.microsoft.com, ab-12, /1f",
    "https://api.onelake.fabric.microsoft.com/w/i, api.onelake.fabric.microsoft.com, w, /i"
  })
  void aUriLeadsToTheBlobApi(String uri, String host, String container, String path) {
    assertThat(Address.of(URI.create(uri)))
        .extracting(Address::endpoint, Address::container, Address::path)
        .containsExactly("https://" + host, container, path);
  }

  @Test
  void allSpellingsNameOnePlaceAndNoneShowsItsSas() {
    Location table = at("abfss://c@acct.dfs.core.windows.net/t?sv=1&sig=secret");
    assertThat(table)
        .isEqualTo(at("wasbs://c@acct.blob.core.windows.net/t/"))
        .isEqualTo(at("https://acct.blob.core.windows.net/c/t"))
        .isNotEqualTo(at("abfss://c@other.dfs.core.windows.net/t"))
        .hasToString("abfss://c@acct.dfs.core.windows.net/t");
    assertThat(table.resolve("f").uri()).hasToString("abfss://c@acct.dfs.core.windows.net/t/f");
    assertThat(at("abfss://d@acct.dfs.core.windows.net/t/f").isWithin(table)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.invalid/c/t?sig=secret",
        "https://acct.blob.core.windows.net.example.invalid/c/t",
        "https://user:secret@acct.blob.core.windows.net/c/t",
        "abfss://c:secret@acct.dfs.core.windows.net/t",
        "abfss://acct.dfs.core.windows.net/t?sig=secret",
        "https://acct.blob.core.windows.net/?sig=secret",
        "https://acct.blob.core.windows.net/../t",
        "abfss:t"
      })
  void otherHostsAndShapesAreRefusedWithoutBeingQuoted(String uri) {
    assertThatThrownBy(() -> Location.of(URI.create(uri)))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("An Azure URI is")
        .hasMessageNotContaining("secret");
  }

  @Test
  void variablesForOneAccountDoNotRedirectAnother() {
    Map<String, String> environment =
        Map.of(
            "AZURE_STORAGE_ACCOUNT", "mine",
            "AZURE_STORAGE_SERVICE_ENDPOINT", "http://127.0.0.1:1/mine");
    Address mine = Address.of(URI.create("abfss://c@mine.dfs.core.windows.net?sig=x"));
    Address other = Address.of(URI.create("abfss://c@other.dfs.core.windows.net?sig=x"));
    assertThat(Clients.configured(mine, environment).getAccountUrl())
        .startsWith("http://127.0.0.1:1");
    assertThat(Clients.configured(other, environment).getAccountUrl()).isEqualTo(other.endpoint());
  }

  @Test
  void aBadConnectionStringIsNotQuoted() {
    Address address = Address.of(URI.create("abfss://c@mine.dfs.core.windows.net"));
    assertThatThrownBy(
            () -> Clients.configured(address, Map.of("AZURE_STORAGE_CONNECTION_STRING", "secret")))
        .hasMessage("AZURE_STORAGE_CONNECTION_STRING is not a valid connection string.")
        .hasNoCause();
  }

  private static Location at(String uri) {
    return Location.of(Location.toUri(uri));
  }
}

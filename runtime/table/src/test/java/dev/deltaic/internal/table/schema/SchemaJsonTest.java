package dev.deltaic.internal.table.schema;

import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.base.TableException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaJsonTest {
  private static String column(String type, String metadata) {
    return "{'type':'struct','fields':[{'name':'a.b','type':%s,'nullable':false,'metadata':%s}]}"
        .formatted(type, metadata)
        .replace('\'', '"');
  }

  @Test
  void keepsTypesAndForeignMetadataToTheLetter() {
    String text =
        column(
            "{'type':'map','keyType':'decimal(5,2)','valueType':{'type':'array',"
                + "'elementType':'timestamp_ntz','containsNull':false},'valueContainsNull':true}",
            "{'z':1.10,'comment':'é','a':{'list':[9223372036854775807,null,true]}}");

    StructType schema = SchemaJson.parse(text);

    assertThat(schema).hasToString("struct<a.b:map<decimal(5,2),array<timestamp_ntz>>>");
    assertThat(SchemaJson.write(schema)).isEqualTo(text);
  }

  @Test
  void refusesAnUnknownTypeByName() {
    assertThatThrownBy(() -> SchemaJson.parse(column("'geometry(4326)'", "{}")))
        .hasMessageContainingAll("'a.b'", "geometry(4326)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "null", "{\"type\":\"struct\",\"fields\":[{}]}"})
  void reportsTextThatIsNoSchema(String text) {
    assertThatThrownBy(() -> SchemaJson.parse(text))
        .isInstanceOfSatisfying(
            TableException.class, e -> assertThat(e.kind()).isEqualTo(TableException.Kind.DAMAGED));
  }

  @Test
  void aNumberThatNoDecimalHoldsIsDamageLikeAnyOtherBadJson() {
    reportsTextThatIsNoSchema(column("'long'", "{'n':1e99999999999}"));
  }

  @Test
  void nestsUpToTheLimit() {
    StructType deepest = SchemaJson.parse(nested(Limits.MAX_NESTING));

    assertThat(SchemaJson.parse(SchemaJson.write(deepest))).isEqualTo(deepest);
    assertThatThrownBy(() -> SchemaJson.write(StructType.of(new Field("a", deepest, true))))
        .hasMessageContaining("100 levels");
    assertThatThrownBy(() -> SchemaJson.parse(nested(101))).hasMessageContaining("100 levels");
    assertThatThrownBy(() -> SchemaJson.parse(nested(100_000))).hasMessageContaining("limit");
  }

  private static String nested(int depth) {
    return column(
        "{'type':'array','elementType':".repeat(depth) + "'long'" + "}".repeat(depth), "{}");
  }

  @Test
  void refusesARecordedTypeChangeThatLosesValues() {
    String change = "{'delta.typeChanges':[{'fromType':'decimal(5,2)','toType':'%s'}]}";
    Schemas.checkTypeChanges(
        SchemaJson.parse(column("'decimal(7,4)'", change.formatted("decimal(7,4)"))));
    StructType narrowed =
        SchemaJson.parse(column("'decimal(6,4)'", change.formatted("decimal(6,4)")));

    assertThatThrownBy(() -> Schemas.checkTypeChanges(narrowed))
        .hasMessageContaining("from decimal(5,2) to decimal(6,4)");
  }

  @Test
  void mapsNamesAndIdsAtEveryDepthOnlyUnderMapping() {
    StructType inner = StructType.of(new Field("x", LONG, true));
    StructType logical =
        ColumnMapping.mapNewFields(
            StructType.of(
                new Field("s", inner, true),
                new Field("m", new MapType(STRING, new ArrayType(inner, true), true), true)),
            10);

    StructType physical = ColumnMapping.ID.physical(logical);

    Field outer = physical.field(0);
    Field nested = ((StructType) outer.type()).field(0);
    assertThat(List.of(outer.name(), nested.name())).allMatch(name -> name.startsWith("col-"));
    assertThat(nested.parquetId()).hasValue(12);
    assertThat(physical.toString()).doesNotContain("<x:");
    assertThat(ColumnMapping.highestId(logical)).isEqualTo(14);
    StructType unmapped = ColumnMapping.NONE.physical(logical);
    assertThat(unmapped.names()).containsExactly("s", "m");
    assertThat(unmapped.field(0).parquetId()).isEmpty();
    assertThatThrownBy(() -> ColumnMapping.NAME.physical(inner)).hasMessageContaining("'x' has no");
  }
}

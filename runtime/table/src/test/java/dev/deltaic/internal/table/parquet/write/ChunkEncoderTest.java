package dev.deltaic.internal.table.parquet.write;

import static dev.deltaic.internal.table.parquet.write.ChunkEncoder.PAGE_BYTES;
import static dev.deltaic.internal.table.parquet.write.ChunkEncoder.PAGE_ROWS;
import static dev.deltaic.internal.table.schema.PrimitiveType.BINARY;
import static dev.deltaic.internal.table.schema.PrimitiveType.DOUBLE;
import static dev.deltaic.internal.table.schema.PrimitiveType.INTEGER;
import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.RandomRows;
import dev.deltaic.internal.table.vector.Values;
import dev.deltaic.internal.table.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

class ChunkEncoderTest {
  private final Random random = new Random(1);

  @Test
  void repeatedValuesGetADictionaryAndDistinctOnesDoNot() {
    assertThat(hasDictionary(INTEGER, i -> random.nextInt(100) - 50)).isTrue();
    assertThat(hasDictionary(LONG, i -> (long) random.nextInt(100) << 50)).isTrue();
    assertThat(hasDictionary(LONG, i -> i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE)).isTrue();
    assertThat(hasDictionary(DOUBLE, i -> i % 2 == 0 ? 0.0 : -0.0)).isTrue();
    assertThat(hasDictionary(STRING, i -> "product-" + random.nextInt(1000))).isTrue();
    assertThat(hasDictionary(LONG, i -> (long) i)).isFalse();
    assertThat(hasDictionary(LONG, i -> i / 3 * 1_000_003L + i % 3 / 2)).isFalse();
    assertThat(hasDictionary(STRING, i -> "key " + i)).isFalse();
  }

  @Test
  void textWhoseHashesCollideIsStillWritten() {
    IntFunction<Object> colliding =
        i -> Integer.toBinaryString(1024 + i % 1024).replace("0", "Aa").replace("1", "BB");

    assertThat(hasDictionary(STRING, colliding)).isFalse();
  }

  @Test
  void aDictionaryOfOnePageHasExactBoundsInAnyOrder() {
    for (int distinct = 1; distinct < 40; distinct++) {
      List<Object> words = values(distinct, i -> noise(3));
      List<Object> texts = values(400, i -> words.get(random.nextInt(words.size())));
      WrittenFile file = WrittenFile.ofColumn(STRING, texts);

      Object min = Collections.min(texts, Values::compare);
      Object max = Collections.max(texts, Values::compare);
      assertThat(file.chunk(0).meta_data.isSetDictionary_page_offset()).isTrue();
      assertThat(file.column()).isEqualTo(texts);
      assertThat(file.summary().columns().values())
          .containsExactly(new ColumnSummary(min, max, 0, false));
    }
  }

  @Test
  void textThatIsSpelledAheadGivesTheSameFile() {
    for (int seed = 0; seed < 20; seed++) {
      RandomRows rows = new RandomRows(seed);
      StructType schema = rows.schema(2);
      List<List<Batch>> groups = List.of(rows.batches(schema, 600));
      byte[] expected = WrittenFile.of(schema, groups, WriteOptions.DEFAULT).bytes();

      groups.get(0).forEach(batch -> batch.asStruct().spellAhead());

      assertThat(WrittenFile.of(schema, groups, WriteOptions.DEFAULT).bytes()).isEqualTo(expected);
    }
  }

  @Test
  void textThatStartsToRepeatLateStillGetsADictionary() {
    assertThat(hasDictionary(STRING, i -> "key " + i % 3000)).isTrue();
  }

  @Test
  void longTextEndsPagesEarlyAndTheyThenFallBackInStep() {
    List<Object> values = values(3 * PAGE_ROWS, i -> i % 3 == 0 ? null : noise(200));
    WrittenFile file = WrittenFile.ofColumn(STRING, values);

    List<PageLocation> pages = file.pages(file.chunk(0));
    assertThat(file.column()).isEqualTo(values);
    assertThat(pages).allMatch(page -> page.compressed_page_size < PAGE_BYTES + 2000);
    assertThat(pages)
        .extracting(page -> (int) page.first_row_index)
        .contains(PAGE_ROWS, 2 * PAGE_ROWS);
  }

  @Test
  void aRowLongerThanAPageStaysWhole() {
    List<Object> numbers = values(4, row -> values(50_000, i -> random.nextLong()));
    List<Object> texts = values(4, row -> values(3, i -> noise(PAGE_BYTES)));
    WrittenFile ofNumbers = WrittenFile.ofColumn(new ArrayType(LONG, true), numbers);
    WrittenFile ofTexts = WrittenFile.ofColumn(new ArrayType(STRING, true), texts);

    assertThat(ofNumbers.column()).isEqualTo(numbers);
    assertThat(ofTexts.column()).isEqualTo(texts);
    for (WrittenFile file : List.of(ofNumbers, ofTexts)) {
      assertThat(file.pages(file.chunk(0)))
          .extracting(page -> (int) page.first_row_index)
          .containsExactly(0, 1, 2, 3);
    }
  }

  @Test
  void textIsBoundedInUtf8Order() {
    Statistics statistics = statistics(STRING, List.of("😀", "～"));

    assertThat(statistics.getMin_value()).asString(UTF_8).isEqualTo("～");
    assertThat(statistics.getMax_value()).asString(UTF_8).isEqualTo("😀");
  }

  @Test
  void longBoundsAreCutToValidTextThatStillBounds() {
    for (String unit : List.of("a", "\u007F", "é", "\uD7FF", "\uFFFF", "😀", "\uDBFF\uDFFF")) {
      for (String start : List.of("", "a", "ab", "abc")) {
        String value = start + unit.repeat(500);
        WrittenFile file = WrittenFile.ofColumn(STRING, List.of(value));
        Statistics statistics = file.chunk(0).meta_data.statistics;
        String max = new String(statistics.getMax_value(), UTF_8);

        assertThat(value).startsWith(new String(statistics.getMin_value(), UTF_8));
        assertThat(max.getBytes(UTF_8)).isEqualTo(statistics.getMax_value());
        assertThat(Values.compareText(max, value)).isNotNegative();
        assertThat(statistics.getMin_value()).hasSizeLessThan(200);
        assertThat(statistics.is_min_value_exact).isFalse();
        assertThat(file.summary().columns().values())
            .containsExactly(new ColumnSummary(value, value, 0, false));
      }
    }
  }

  @Test
  void aBinaryWithNoShorterUpperBoundKeepsItsOwn() {
    byte[] value = new byte[500];
    Arrays.fill(value, (byte) -1);

    assertThat(statistics(BINARY, List.of(value)).getMax_value()).isEqualTo(value);
  }

  @Test
  void zeroIsBoundedByBothItsSigns() {
    for (double zero : new double[] {0.0, -0.0}) {
      Statistics statistics = statistics(DOUBLE, List.of(zero));

      assertThat(BytesUtils.bytesToLong(statistics.getMin_value())).isEqualTo(Long.MIN_VALUE);
      assertThat(BytesUtils.bytesToLong(statistics.getMax_value())).isZero();
    }
  }

  @Test
  void nanLeavesTheFileWithoutBounds() {
    WrittenFile file = WrittenFile.ofColumn(DOUBLE, values(99, i -> i == 7 ? Double.NaN : 1.0));

    assertThat(file.chunk(0).meta_data.statistics.isSetMax_value()).isFalse();
    assertThat(file.chunk(0).isSetColumn_index_offset()).isFalse();
    assertThat(file.summary().columns().values())
        .containsExactly(new ColumnSummary(1.0, 1.0, 0, true));
  }

  @Test
  void scatteredKeysGetABloomFilterThatHoldsThemAll() {
    List<Object> longs = values(20_000, i -> random.nextLong());
    List<Object> ints = values(20_000, i -> random.nextInt());
    List<Object> texts = values(20_000, i -> noise(12));
    BloomFilter ofLongs = bloomFilter(LONG, longs);
    BloomFilter ofInts = bloomFilter(INTEGER, ints);
    BloomFilter ofTexts = bloomFilter(STRING, texts);

    assertThat(longs).allMatch(key -> ofLongs.findHash(ofLongs.hash(key)));
    assertThat(ints).allMatch(key -> ofInts.findHash(ofInts.hash(key)));
    assertThat(texts)
        .allMatch(key -> ofTexts.findHash(ofTexts.hash(Binary.fromString((String) key))));
    assertThat(random.longs(10_000).filter(key -> ofLongs.findHash(ofLongs.hash(key))).count())
        .isLessThan(150);
  }

  @Test
  void keysThatAreFewOrAboutInOrderGetNoBloomFilter() {
    assertThat(bloomFilter(LONG, values(1000, i -> random.nextLong()))).isNull();
    assertThat(bloomFilter(LONG, values(50_000, i -> 10L * i + random.nextInt(500)))).isNull();
  }

  private static BloomFilter bloomFilter(DataType type, List<Object> keys) {
    StructType schema = StructType.of(new Field("id", type, false));
    Batch batch = new Batch(schema, List.of(Vector.of(type, keys)), keys.size());
    WrittenFile file =
        WrittenFile.of(
            schema, List.of(List.of(batch)), new WriteOptions(Set.of("ID"), Compression.ZSTD));
    ColumnMetaData chunk = file.chunk(0).meta_data;
    return chunk.isSetBloom_filter_offset()
        ? file.read(
            chunk.bloom_filter_offset,
            chunk.bloom_filter_length,
            in -> new BlockSplitBloomFilter(in.readNBytes(Util.readBloomFilterHeader(in).numBytes)))
        : null;
  }

  private static boolean hasDictionary(DataType type, IntFunction<Object> value) {
    List<Object> values = values(20_000, value);
    WrittenFile file = WrittenFile.ofColumn(type, values);
    assertThat(file.column()).isEqualTo(values);
    return file.chunk(0).meta_data.isSetDictionary_page_offset();
  }

  private static Statistics statistics(DataType type, List<?> values) {
    return WrittenFile.ofColumn(type, values).chunk(0).meta_data.statistics;
  }

  private static List<Object> values(int count, IntFunction<Object> value) {
    return IntStream.range(0, count).mapToObj(value).toList();
  }

  private String noise(int length) {
    return new String(random.ints(length, ' ', '~').toArray(), 0, length);
  }
}

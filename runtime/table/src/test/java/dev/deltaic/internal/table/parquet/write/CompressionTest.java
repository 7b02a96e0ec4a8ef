package dev.deltaic.internal.table.parquet.write;

import static dev.deltaic.internal.table.schema.PrimitiveType.LONG;
import static dev.deltaic.internal.table.schema.PrimitiveType.STRING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.LongVector;
import dev.deltaic.internal.table.vector.Vector;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompressionTest {
  private static final StructType SCHEMA = new StructType(List.of(new Field("n", LONG, false)));

  @ParameterizedTest
  @CsvSource({"'',ZSTD", "Snappy,SNAPPY", "none,UNCOMPRESSED", "gzip,ZSTD"})
  void theTablePropertyChoosesTheCodec(String value, CompressionCodec codec) {
    Compression chosen = Compression.of(Map.of("delta.parquet.compression.codec", value));
    assertThat(codecOf(LongStream.range(0, 30_000), chosen)).isEqualTo(codec);
  }

  @Test
  void chunksThatWouldGainLittleAreLeftAsTheyAre() {
    assertThat(codecOf(new Random(1).longs(30_000), Compression.ZSTD))
        .isEqualTo(CompressionCodec.UNCOMPRESSED);
    assertThat(codecOf(LongStream.range(0, 5), Compression.ZSTD))
        .isEqualTo(CompressionCodec.UNCOMPRESSED);
  }

  @Test
  void textThatRepeatsFromAfarGetsTheFullSearch() {
    Random random = new Random(1);
    List<String> clauses = Stream.generate(() -> hex(random, 20)).limit(30).toList();
    Stream<String> contracts =
        Stream.generate(() -> hex(random, 1) + clauses.get(random.nextInt(clauses.size())));
    // Coding hex digits by their frequency alone would only halve them.
    assertThat(shrinkageOf(contracts.limit(5000).toList())).isLessThan(0.1);
  }

  @Test
  void textWithoutRepeatsIsStillCodedByFrequency() {
    Random random = new Random(1);
    assertThat(shrinkageOf(Stream.generate(() -> hex(random, 20)).limit(5000).toList()))
        .isBetween(0.5, 0.55);
  }

  private static String hex(Random random, int words) {
    return random.longs(words).mapToObj(HexFormat.of()::toHexDigits).collect(joining());
  }

  private static double shrinkageOf(List<String> texts) {
    StructType schema = new StructType(List.of(new Field("text", STRING, false)));
    Batch rows = new Batch(schema, List.of(Vector.of(STRING, texts)), texts.size());
    var chunk =
        RowGroupEncoder.encode(schema, List.of(rows), WriteOptions.DEFAULT)
            .columns()
            .get(0)
            .chunk()
            .metadata();
    return (double) chunk.getTotal_compressed_size() / chunk.getTotal_uncompressed_size();
  }

  private static CompressionCodec codecOf(LongStream numbers, Compression compression) {
    long[] values = numbers.toArray();
    Batch rows =
        new Batch(
            SCHEMA, List.of(new LongVector(LONG, values, null, values.length)), values.length);
    EncodedRowGroup group =
        RowGroupEncoder.encode(SCHEMA, List.of(rows), new WriteOptions(Set.of(), compression));
    return group.columns().get(0).chunk().metadata().getCodec();
  }
}

package dev.deltaic.internal.table.deletion;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.storage.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class DeletionVectorsTest {
  @TempDir Path folder;

  private RoaringBitmap read(DeletionVector vector) {
    return DeletionVectors.read(vector, Location.of(folder)::resolve);
  }

  private record Written(Location file, List<DeletionVector> vectors) {}

  private Written write(RoaringBitmap... bitmaps) {
    Location root = Location.of(folder);
    List<DeletionVector> vectors =
        DeletionVectors.write(name -> root.resolve(name).create(), List.of(bitmaps));
    return new Written(root.resolve(vectors.get(0).logPath().orElseThrow()), vectors);
  }

  @Test
  void readsBackEachVectorOfAFile() {
    RoaringBitmap[] bitmaps = {
      RoaringBitmap.bitmapOf(0, 70_000, Integer.MAX_VALUE),
      new RoaringBitmap(),
      RoaringBitmap.bitmapOfRange(5, 1_000_000)
    };

    assertThat(write(bitmaps).vectors().stream().map(this::read)).containsExactly(bitmaps);
  }

  @Test
  void laysBytesOutAsTheProtocolSays() {
    Written written = write(RoaringBitmap.bitmapOf(3));

    assertThat(written.vectors().get(0).offset()).isEqualTo(1);
    assertThat(HexFormat.of().formatHex(written.file().read().orElseThrow()))
        .startsWith("01" + "00000022" + "d1d33964" + "0100000000000000" + "00000000" + "3a30")
        .hasSize(2 * (1 + 4 + 34 + 4));
  }

  @Test
  void takesOnlyTheLastTwentyCharactersAsTheUuid() {
    DeletionVector vector = new DeletionVector("u", "ab^-aqEH.-t@S}K{vb[*k^", 4, 40, 6);

    assertThat(vector.logPath())
        .hasValue("ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin");
    assertThat(vector.uniqueId()).isEqualTo("uab^-aqEH.-t@S}K{vb[*k^@4");
  }

  @Test
  void readsAVectorAtAnAbsolutePath() {
    Written written = write(RoaringBitmap.bitmapOf(3));
    DeletionVector vector = new DeletionVector("p", written.file().uri().toString(), 1, 34, 1);

    assertThat(DeletionVectors.read(vector, path -> Location.of(URI.create(path))))
        .containsExactly(3);
  }

  @Test
  void readsAnInlineVector() {
    DeletionVector vector = inline(0, RoaringBitmap.bitmapOf(3, 4, 7));

    assertThat(vector.logPath()).isEmpty();
    assertThat(vector.uniqueId()).doesNotEndWith("@0");
    assertThat(read(vector)).containsExactly(3, 4, 7);
  }

  @Test
  void refusesPositionsPastTheLimit() {
    assertThatThrownBy(() -> read(inline(1, RoaringBitmap.bitmapOf(0))))
        .hasMessageContaining("2^31");
    assertThatThrownBy(() -> read(inline(0, RoaringBitmap.bitmapOf(Integer.MIN_VALUE))))
        .hasMessageContaining("2^31");
  }

  private static DeletionVector inline(int upperHalf, RoaringBitmap rows) {
    int size = 16 + rows.serializedSizeInBytes();
    ByteBuffer bytes = ByteBuffer.allocate((size + 3) / 4 * 4).order(LITTLE_ENDIAN);
    rows.serialize(bytes.putInt(1681511377).putLong(1).putInt(upperHalf));
    return new DeletionVector("i", Z85.encode(bytes.array()), null, size, rows.getCardinality());
  }

  @Test
  void noticesEveryChangedByte() throws IOException {
    Written written = write(RoaringBitmap.bitmapOf(3, 9));
    byte[] good = written.file().read().orElseThrow();
    for (int i = 1; i < good.length; i++) {
      byte[] bad = good.clone();
      bad[i] ^= 1;
      Files.write(folder.resolve(written.file().name()), bad);

      assertThatThrownBy(() -> read(written.vectors().get(0)))
          .hasMessageContainingAll(written.file().name(), "is damaged");
    }
  }

  @Test
  void holdsAVectorAgainstItsDescription() {
    Written written = write(RoaringBitmap.bitmapOf(3));
    String id = written.vectors().get(0).pathOrInlineDv();

    assertThatThrownBy(() -> read(new DeletionVector("u", id, 1, 34, 2)))
        .hasMessageContaining("number of rows");
    assertThatThrownBy(() -> read(new DeletionVector("u", id, 1, Integer.MAX_VALUE, 1)))
        .hasMessageContaining("size");
    assertThatThrownBy(() -> read(new DeletionVector("u", "short", 1, 34, 1)))
        .hasMessageContaining("names no file");
    written.file().delete();
    assertThatThrownBy(() -> read(written.vectors().get(0))).hasMessageContaining("is missing");
  }
}

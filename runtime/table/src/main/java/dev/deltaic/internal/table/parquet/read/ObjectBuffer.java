package dev.deltaic.internal.table.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.vector.BinaryVector;
import dev.deltaic.internal.table.vector.DecimalVector;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Objects that are each made from one byte string. */
abstract class ObjectBuffer<V> extends ValueBuffer<@Nullable V[]> {
  long plainBytes;

  ObjectBuffer(Node leaf, @Nullable V[] values) {
    super(leaf, values, values.length);
  }

  abstract @Nullable V make(byte[] array, int from, int length);

  @Override
  final @Nullable V[] resized(int capacity) {
    return Arrays.copyOf(values, capacity);
  }

  @Override
  final void decode(Bytes plain, int count) {
    @Nullable V[] into = values;
    int start = plain.position();
    for (int i = 0, at = size, width = leaf.width(); i < count; i++) {
      int length = nextLength(plain, width);
      into[at + i] = make(plain.array, plain.take(length), length);
    }
    plainBytes += plain.position() - start;
  }

  @Override
  void gather(@Nullable V[] entries, int[] ids, int count) {
    @Nullable V[] into = values;
    for (int i = 0, at = size; i < count; i++) {
      into[at + i] = entries[ids[i]];
    }
  }

  @Override
  final void scatter(int[] slots) {
    @Nullable V[] array = values;
    for (int i = size - 1; i >= 0; i--) {
      V value = array[i];
      array[i] = null;
      array[slots[i]] = value;
    }
  }

  @Override
  public final long bytes() {
    return 48L * size + plainBytes;
  }

  static class Strings extends ObjectBuffer<String> {
    private @Nullable String @Nullable [] dictionary;

    Strings(Node leaf, int capacity) {
      super(leaf, new String[capacity]);
    }

    @Override
    @Nullable String make(byte[] array, int from, int length) {
      return new String(array, from, length, UTF_8);
    }

    /** Stored through an {@code Object[]}, each string would have its class checked. */
    @Override
    final void gather(@Nullable String[] entries, int[] ids, int count) {
      @Nullable String[] into = values;
      for (int i = 0, at = size; i < count; i++) {
        into[at + i] = entries[ids[i]];
      }
      dictionary = entries;
    }

    @Override
    final Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new StringVector(values, nulls, size, plainBytes == 0 ? dictionary : null);
    }
  }

  /** Gives null for invalid text, so that a dictionary fails only the rows that use the entry. */
  static final class ExactStrings extends Strings {
    ExactStrings(Node leaf, int capacity) {
      super(leaf, capacity);
    }

    @Override
    @Nullable String make(byte[] array, int from, int length) {
      String text = new String(array, from, length, UTF_8);
      if (text.indexOf(Conversion.REPLACEMENT) < 0) {
        return text;
      }
      byte[] encoded = text.getBytes(UTF_8);
      return Arrays.equals(encoded, 0, encoded.length, array, from, from + length) ? text : null;
    }
  }

  static final class Binaries extends ObjectBuffer<byte[]> {
    Binaries(Node leaf, int capacity) {
      super(leaf, new byte[capacity][]);
    }

    @Override
    byte[] make(byte[] array, int from, int length) {
      return Arrays.copyOfRange(array, from, from + length);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new BinaryVector(values, nulls, size);
    }
  }

  /** Decimals of more than 18 digits, at the scale that the file gives them. */
  static final class Decimals extends ObjectBuffer<BigDecimal> {
    private final int scale;

    Decimals(Node leaf, int scale, int capacity) {
      super(leaf, new BigDecimal[capacity]);
      this.scale = scale;
    }

    @Override
    BigDecimal make(byte[] array, int from, int length) {
      if (Longs.fitsLong(array, from, length)) {
        return BigDecimal.valueOf(Longs.bigEndian(array, from, length), scale);
      }
      BigInteger unscaled = new BigInteger(array, from, length);
      Damage.check(unscaled.bitLength() < 128, "a decimal has too many digits");
      return new BigDecimal(unscaled, scale);
    }

    @Override
    Vector toVector(DataType type, boolean @Nullable [] nulls) {
      return new DecimalVector((DecimalType) type, values, nulls, size);
    }
  }
}

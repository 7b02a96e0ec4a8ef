package dev.deltaic.internal.table.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaic.internal.table.schema.DecimalType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.vector.ObjectVector;
import dev.deltaic.internal.table.vector.Selection;
import dev.deltaic.internal.table.vector.Spellings;
import dev.deltaic.internal.table.vector.StringVector;
import dev.deltaic.internal.table.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.column.values.bloomfilter.XxHash;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Text, binaries and wide decimals, as the {@link Spellings} of all batches. These lie in small,
 * new blocks: the collector pays dearly for references stored in an array that is old or huge.
 */
final class ByteValues implements ChunkValues {
  private static final int BLOCK_BITS = 12;
  private static final int BLOCK = 1 << BLOCK_BITS;
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final XxHash HASH = new XxHash();

  private final Leaf leaf;
  private final boolean isKey;
  private final Scratch scratch;
  private final boolean fixedLength;
  private byte[][][] blocks = {{}};
  private int spellings;

  /** For each value, the index of its spelling. */
  private int[] spellingOf = {};

  private int count;

  ByteValues(Leaf leaf, boolean isKey, Scratch scratch) {
    this.leaf = leaf;
    this.isKey = isKey;
    this.scratch = scratch;
    this.fixedLength = leaf.physicalType() == Type.FIXED_LEN_BYTE_ARRAY;
  }

  @Override
  public int count() {
    return count;
  }

  private byte[] spelling(int index) {
    return blocks[index >> BLOCK_BITS][index & (BLOCK - 1)];
  }

  private byte[] get(int index) {
    return spelling(spellingOf[index]);
  }

  @Override
  public void add(Vector vector, int @Nullable [] rows, int added) {
    Spellings spelled = spell((ObjectVector<?>) vector);
    if (spelled.count() != added) {
      // What the vector holds for no row must not reach the dictionary.
      int[] shown = rows == null ? Selection.all(added) : Arrays.copyOf(rows, added);
      spelled = spell((ObjectVector<?>) vector.take(shown));
    }
    int[] into = scratch.spellings.atLeast(count + added);
    int[] ids = spelled.ids();
    for (int i = 0, start = count, first = spellings; i < added; i++) {
      into[start + i] = first + ids[i];
    }
    spellingOf = into;
    count += added;
    addSpellings(spelled.spellings(), spelled.spellingCount());
  }

  private <V> Spellings spell(ObjectVector<V> vector) {
    return vector instanceof StringVector text
        ? text.utf8()
        : new Spellings(vector.values(), vector.size(), value -> Plain.bytes(leaf, value));
  }

  private void addSpellings(byte[][] source, int added) {
    for (int done = 0; done < added; ) {
      int offset = spellings & (BLOCK - 1);
      int step = Math.min(added - done, BLOCK - offset);
      System.arraycopy(source, done, lastBlock(offset + step), offset, step);
      done += step;
      spellings += step;
    }
  }

  /** The block that the next spelling goes into, at least {@code length} long. */
  private byte[][] lastBlock(int length) {
    int index = spellings >> BLOCK_BITS;
    if (index == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * index);
    }
    if (index > 0 && (spellings & (BLOCK - 1)) == 0) {
      blocks[index] = new byte[BLOCK][];
    } else if (blocks[index].length < length) {
      blocks[index] = Arrays.copyOf(blocks[index], Math.max(length, 2 * spellings));
    }
    return blocks[index];
  }

  @Override
  public @Nullable Dictionary dictionary(boolean isOnePage) {
    if (count < Dictionary.MIN_VALUES) {
      return null;
    }
    int bits = Dictionary.tableBits(count);
    int mask = (1 << bits) - 1;
    int[] table = scratch.table.zeros(mask + 1);
    int[] idOfSpelling = scratch.slots.atLeast(spellings);
    byte[][] entries = new byte[Dictionary.MIN_VALUES][];
    int size = 0;
    long bytes = 0;
    for (int i = 0; i < spellings; i++) {
      byte[] value = spelling(i);
      int slot = (Arrays.hashCode(value) * GOLDEN_RATIO) >>> (Integer.SIZE - bits);
      int id = table[slot] - 1;
      for (int probes = 0; id >= 0 && !Arrays.equals(entries[id], value); probes++) {
        if (probes == Dictionary.MAX_PROBES) {
          return null;
        }
        slot = (slot + 1) & mask;
        id = table[slot] - 1;
      }
      if (id < 0) {
        id = size++;
        bytes += sizeOf(value);
        int valuesSeen = (int) ((long) i * count / spellings);
        if (bytes > Dictionary.MAX_BYTES || Dictionary.isHopeless(size, valuesSeen, count)) {
          return null;
        }
        entries = id < entries.length ? entries : Arrays.copyOf(entries, 4 * id);
        entries[id] = value;
        table[slot] = size;
      }
      idOfSpelling[i] = id;
    }
    int[] order = isOnePage ? extremesAtTheEnds(entries, size) : ascending(entries, size);
    int[] ranks = new int[size];
    for (int rank = 0; rank < size; rank++) {
      ranks[order[rank]] = rank;
    }
    int[] ids = scratch.ids.atLeast(count);
    for (int i = 0; i < count; i++) {
      ids[i] = ranks[idOfSpelling[spellingOf[i]]];
    }
    ByteValues ordered = new ByteValues(leaf, false, scratch);
    ordered.addSpellings(entries, size);
    ordered.spellingOf = order;
    ordered.count = size;
    return new Dictionary(ordered, ids);
  }

  private int[] ascending(byte[][] entries, int size) {
    Integer[] order = new Integer[size];
    Arrays.setAll(order, id -> id);
    Arrays.sort(order, (left, right) -> compare(entries[left], entries[right]));
    return Arrays.stream(order).mapToInt(id -> id).toArray();
  }

  private int[] extremesAtTheEnds(byte[][] entries, int size) {
    int[] order = Selection.all(size);
    for (int i = 1; i < size; i++) {
      swapIfDescending(entries, order, 0, i);
    }
    for (int i = 1; i < size - 1; i++) {
      swapIfDescending(entries, order, i, size - 1);
    }
    return order;
  }

  private void swapIfDescending(byte[][] entries, int[] order, int first, int second) {
    int earlier = order[first];
    if (compare(entries[earlier], entries[order[second]]) > 0) {
      order[first] = order[second];
      order[second] = earlier;
    }
  }

  private int sizeOf(byte[] value) {
    return fixedLength ? value.length : Integer.BYTES + value.length;
  }

  @Override
  public int fitting(int from, int to, int bytes) {
    int at = from;
    for (long filled = 0; at < to && filled < bytes; at++) {
      filled += sizeOf(get(at));
    }
    return at - from;
  }

  @Override
  public ColumnSummary writePlain(int from, int to, Buffer page) {
    if (from == to) {
      return ColumnSummary.EMPTY;
    }
    byte[] min = get(from);
    byte[] max = min;
    // A key is hashed for its bloom filter now, as fetching it again would cost more than that.
    long[] hashes = isKey ? scratch.numbers.atLeast(count) : null;
    for (int i = from; i < to; i++) {
      byte[] bytes = get(i);
      if (!fixedLength) {
        page.writeInt(bytes.length);
      }
      page.write(bytes);
      if (hashes != null) {
        hashes[i] = HASH.hashBytes(bytes);
      }
      if (compare(bytes, max) > 0) {
        max = bytes;
      } else if (compare(bytes, min) < 0) {
        min = bytes;
      }
    }
    return new ColumnSummary(box(min), box(max), 0, false);
  }

  /** A decimal's first byte has its sign. */
  private int compare(byte[] left, byte[] right) {
    if (left.length == 0 || right.length == 0 || left[0] == right[0]) {
      return Arrays.compareUnsigned(left, right);
    }
    return fixedLength ? left[0] - right[0] : Byte.compareUnsigned(left[0], right[0]);
  }

  @Override
  public ColumnSummary boundsOfSorted(int first, int last) {
    return new ColumnSummary(box(get(first)), box(get(last)), 0, false);
  }

  private Object box(byte[] value) {
    if (leaf.type() instanceof DecimalType decimal) {
      return new BigDecimal(new BigInteger(value), decimal.scale());
    }
    return leaf.type() == PrimitiveType.STRING ? new String(value, UTF_8) : value;
  }

  @Override
  public void insertInto(BloomFilter filter) {
    long[] hashes = scratch.numbers.atLeast(count);
    for (int i = 0; i < count; i++) {
      filter.insertHash(hashes[i]);
    }
  }
}

package dev.deltaic.internal.table.deletion;

import static dev.deltaic.internal.table.base.TableException.Kind.DAMAGED;
import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNullElse;

import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.storage.FileInput;
import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.MissingFileException;
import dev.deltaic.storage.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Reads and writes the bitmaps of deletion vectors, for files of up to 2^31 rows. */
public final class DeletionVectors {
  private static final byte FILE_VERSION = 1;
  private static final int PORTABLE_MAGIC = 1681511377;

  /** An earlier layout of Spark's: a count of bitmaps, and each after its size. */
  private static final int NATIVE_MAGIC = 1681511376;

  /** The length before a vector in a file, and the checksum after it. */
  private static final int FRAME = 2 * Integer.BYTES;

  /** A little more than a bit for each of 2^31 rows. */
  private static final int MAX_BYTES = 260 << 20;

  private DeletionVectors() {}

  /** The deleted positions. */
  public static RoaringBitmap read(
      DeletionVector vector, Function<String, Location> resolveLogPath) {
    Optional<Location> file = vector.logPath().map(resolveLogPath);
    String name = file.map(f -> "The deletion vector in " + f).orElse("An inline deletion vector");
    try {
      // No position takes 32 bytes, so a wrong size is caught before it is allocated.
      int size = vector.sizeInBytes();
      check(size >= 0 && size <= MAX_BYTES && size / 32 <= vector.cardinality(), "size");
      ByteBuffer data =
          file.isPresent()
              ? readFrame(file.get(), vector)
              : ByteBuffer.wrap(Z85.decode(vector.pathOrInlineDv()), 0, size);
      RoaringBitmap rows = deserialize(data.order(LITTLE_ENDIAN), name);
      check(rows.getLongCardinality() == vector.cardinality(), "number of rows");
      return rows;
    } catch (MissingFileException e) {
      throw DAMAGED.error(name + " is missing. It may have been vacuumed.", e);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw DAMAGED.error(name + " is damaged: " + e.getMessage() + ".", e);
    }
  }

  private static ByteBuffer readFrame(Location file, DeletionVector vector) throws IOException {
    int size = vector.sizeInBytes();
    int offset = requireNonNullElse(vector.offset(), 0);
    check(offset >= 0, "offset");
    byte[] bytes = new byte[size + FRAME];
    try (FileInput input = file.open()) {
      input.read(offset, bytes, 0, bytes.length);
    } catch (StorageException e) {
      long end = (long) offset + bytes.length;
      check(file.stat().filter(found -> found.size() < end).isEmpty(), "file's length");
      throw e;
    }
    ByteBuffer frame = ByteBuffer.wrap(bytes);
    check(frame.getInt() == size, "size");
    check(frame.getInt(Integer.BYTES + size) == checksum(bytes, size), "checksum");
    return frame.limit(Integer.BYTES + size);
  }

  private static RoaringBitmap deserialize(ByteBuffer data, String name) throws IOException {
    try {
      int magic = data.getInt();
      boolean portable = magic == PORTABLE_MAGIC;
      check(portable || magic == NATIVE_MAGIC, "magic number");
      RoaringBitmap rows = new RoaringBitmap();
      long buckets = portable ? data.getLong() : data.getInt();
      for (long i = 0; i < buckets; i++) {
        int keyOrSize = data.getInt();
        RoaringBitmap bucket = new RoaringBitmap();
        bucket.deserialize(data.slice());
        data.position(data.position() + bucket.serializedSizeInBytes());
        if (!bucket.isEmpty() && ((portable ? keyOrSize : i) != 0 || bucket.last() < 0)) {
          throw UNSUPPORTED.error(
              name + " marks a row past position 2^31. Files with so many rows are not supported.");
        }
        rows = bucket.isEmpty() ? rows : bucket;
      }
      return rows;
    } catch (TableException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IOException("its bitmap does not parse", e);
    }
  }

  private static void check(boolean right, String part) throws IOException {
    if (!right) {
      throw new IOException("its " + part + " is wrong");
    }
  }

  /** Writes the bitmaps, which it leaves unchanged, to one durable file, in their order. */
  public static List<DeletionVector> write(
      Function<String, FileOutput> create, List<RoaringBitmap> bitmaps) {
    UUID id = UUID.randomUUID();
    List<DeletionVector> vectors = new ArrayList<>();
    try (FileOutput output = create.apply(DeletionVector.fileName(id))) {
      output.write(new byte[] {FILE_VERSION}, 0, 1);
      int offset = 1;
      for (RoaringBitmap rows : bitmaps) {
        byte[] frame = frame(rows);
        output.write(frame, 0, frame.length);
        vectors.add(
            DeletionVector.inFile(id, offset, frame.length - FRAME, rows.getLongCardinality()));
        offset = Math.addExact(offset, frame.length);
      }
      output.finish();
    }
    return List.copyOf(vectors);
  }

  private static byte[] frame(RoaringBitmap rows) {
    RoaringBitmap compact = rows.clone();
    compact.runOptimize();
    int size = Integer.BYTES + Long.BYTES + Integer.BYTES + compact.serializedSizeInBytes();
    ByteBuffer frame = ByteBuffer.allocate(size + FRAME).putInt(size);
    // One bucket, whose positions all have zero as their upper half.
    ByteBuffer data = frame.slice().order(LITTLE_ENDIAN);
    compact.serialize(data.putInt(PORTABLE_MAGIC).putLong(1).putInt(0));
    return frame.putInt(Integer.BYTES + size, checksum(frame.array(), size)).array();
  }

  private static int checksum(byte[] frame, int size) {
    CRC32 crc = new CRC32();
    crc.update(frame, Integer.BYTES, size);
    return (int) crc.getValue();
  }
}

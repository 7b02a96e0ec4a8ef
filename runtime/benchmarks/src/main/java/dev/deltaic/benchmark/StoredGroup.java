package dev.deltaic.benchmark;

import static dev.deltaic.benchmark.Workload.check;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** A row group of a data file, which the floors read without the engine. */
record StoredGroup(Path file, RowGroup footer) {
  private static final int TRAILER = 8;
  private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

  private static final class Buffers {
    final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
    byte[] chunk = {};
    byte[] page = {};
  }

  static List<StoredGroup> allOf(Path table) throws IOException {
    List<StoredGroup> groups = new ArrayList<>();
    for (String name : DeltaLog.liveFiles(table)) {
      groups.addAll(in(table.resolve(name)));
    }
    return groups;
  }

  static List<StoredGroup> in(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int end = bytes.length - TRAILER;
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    return Util.readFileMetaData(new ByteArrayInputStream(bytes, end - length, length))
        .getRow_groups()
        .stream()
        .map(group -> new StoredGroup(file, group))
        .toList();
  }

  long rows() {
    return footer.getNum_rows();
  }

  /**
   * Reads the data pages of some columns, and hands over each that had to be decompressed, with its
   * length. Dictionaries are left out, as a warm reader has them in its cache.
   */
  void read(Predicate<String> columns, ObjIntConsumer<byte[]> decompressed) {
    try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r")) {
      for (ColumnChunk column : footer.getColumns()) {
        if (columns.test(column.getMeta_data().getPath_in_schema().get(0))) {
          read(input, column.getMeta_data(), decompressed);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void read(
      RandomAccessFile input, ColumnMetaData column, ObjIntConsumer<byte[]> decompressed)
      throws IOException {
    Buffers buffers = BUFFERS.get();
    long first = column.getData_page_offset();
    long dictionary =
        column.isSetDictionary_page_offset() ? first - column.getDictionary_page_offset() : 0;
    int size = Math.toIntExact(column.getTotal_compressed_size() - dictionary);
    byte[] chunk = atLeast(buffers.chunk, size);
    buffers.chunk = chunk;
    input.seek(first);
    input.readFully(chunk, 0, size);
    ByteArrayInputStream pages = new ByteArrayInputStream(chunk, 0, size);
    while (column.getCodec() != CompressionCodec.UNCOMPRESSED && pages.available() > 0) {
      PageHeader header = Util.readPageHeader(pages);
      int start = size - pages.available();
      int stored = header.getCompressed_page_size();
      byte[] page = atLeast(buffers.page, header.getUncompressed_page_size());
      buffers.page = page;
      int length =
          column.getCodec() == CompressionCodec.SNAPPY
              ? Snappy.uncompress(chunk, start, stored, page, 0)
              : buffers.zstd.decompressByteArray(page, 0, page.length, chunk, start, stored);
      check(length, header.getUncompressed_page_size());
      decompressed.accept(page, length);
      pages.skipNBytes(stored);
    }
  }

  private static byte[] atLeast(byte[] buffer, int size) {
    return buffer.length < size ? new byte[size] : buffer;
  }
}

package dev.deltaic.internal.table.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.storage.FileOutput;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes encoded row groups to one file, from one thread at a time. */
public final class ParquetWriter implements AutoCloseable {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** Readers distrust the statistics of a file whose writer they cannot parse. */
  private static final String CREATED_BY = "deltaic version 0.1.0";

  /** Smaller pieces are gathered, so that a small file takes one write. */
  private static final int MIN_WRITE = 128 * 1024;

  /** Before this day Spark's old calendar and the proleptic one may disagree about a value. */
  private static final long FIRST_MODERN_DAY = LocalDate.of(1900, 1, 2).toEpochDay();

  private final FileOutput out;
  private final StructType schema;
  private final FileSchema fileSchema;
  private final Buffer pending = new Buffer();
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<PlacedChunk> chunks = new ArrayList<>();
  private long written;
  private long rowCount;

  /** A chunk that lies at {@code start}, and its entry in the footer. */
  private record PlacedChunk(EncodedChunk encoded, long start, ColumnChunk entry) {}

  /** Takes over {@code out}, which is discarded unless the file is finished. */
  public ParquetWriter(FileOutput out, StructType schema) {
    this.out = out;
    this.schema = schema;
    try {
      this.fileSchema = new FileSchema(schema);
    } catch (RuntimeException e) {
      out.close();
      throw e;
    }
    pending.write(MAGIC);
  }

  /** The bytes so far. */
  public long size() {
    return written + pending.size();
  }

  public void append(EncodedRowGroup group) {
    if (!group.schema().equals(fileSchema.elements())) {
      throw new IllegalArgumentException("The row group was not encoded as " + schema);
    } else if (group.rowCount() == 0) {
      return;
    }
    long groupStart = size();
    List<ColumnChunk> entries = new ArrayList<>();
    long uncompressed = 0;
    for (EncodedRowGroup.Column column : group.columns()) {
      EncodedChunk chunk = column.chunk();
      long start = size();
      ColumnMetaData metadata = new ColumnMetaData(chunk.metadata());
      metadata.setData_page_offset(start + metadata.data_page_offset);
      if (metadata.isSetDictionary_page_offset()) {
        metadata.setDictionary_page_offset(start + metadata.dictionary_page_offset);
      }
      uncompressed += metadata.total_uncompressed_size;
      ColumnChunk entry = new ColumnChunk(0).setMeta_data(metadata);
      entries.add(entry);
      chunks.add(new PlacedChunk(chunk, start, entry));
      column.bytes().forEachBlock(this::write);
    }
    groups.add(
        new RowGroup(entries, uncompressed, group.rowCount())
            .setFile_offset(groupStart)
            .setTotal_compressed_size(group.size()));
    rowCount += group.rowCount();
  }

  /** Completes the file and makes it durable. */
  public FileSummary finish() {
    chunks.forEach(this::writeBloomFilter);
    chunks.forEach(this::writeColumnIndex);
    chunks.forEach(this::writeOffsetIndex);
    FileMetaData footer = footer();
    pending.writeInt(pending.append(stream -> Util.writeFileMetaData(footer, stream)));
    pending.write(MAGIC);
    flush();
    out.finish();
    Map<List<String>, ColumnSummary> columns = new LinkedHashMap<>();
    summarize(schema, List.of(), 0, columns);
    return new FileSummary(written, rowCount, Collections.unmodifiableMap(columns));
  }

  /** Discards the file, unless it was finished. */
  @Override
  public void close() {
    out.close();
  }

  private void writeBloomFilter(PlacedChunk chunk) {
    byte[] filter = chunk.encoded.bloomFilter();
    if (filter != null) {
      chunk.entry.meta_data.setBloom_filter_offset(size()).setBloom_filter_length(filter.length);
      write(filter, filter.length);
    }
  }

  private void writeColumnIndex(PlacedChunk chunk) {
    byte[] index = chunk.encoded.columnIndex();
    if (index != null) {
      chunk.entry.setColumn_index_offset(size()).setColumn_index_length(index.length);
      write(index, index.length);
    }
  }

  private void writeOffsetIndex(PlacedChunk chunk) {
    OffsetIndex index = new OffsetIndex();
    for (PageLocation page : chunk.encoded.pages()) {
      index.addToPage_locations(new PageLocation(page).setOffset(chunk.start + page.offset));
    }
    chunk.entry.setOffset_index_offset(size());
    chunk.entry.setOffset_index_length(
        pending.append(stream -> Util.writeOffsetIndex(index, stream)));
  }

  private FileMetaData footer() {
    ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    FileMetaData footer =
        new FileMetaData(1, fileSchema.elements(), rowCount, groups)
            .setCreated_by(CREATED_BY)
            .setColumn_orders(Collections.nCopies(fileSchema.leaves().size(), order));
    if (chunks.stream().anyMatch(chunk -> isAncient(chunk.encoded))) {
      // Only this key, from 3.1.0 up, tells Spark that the calendar is the proleptic one. Without
      // it Spark 3 refuses such values, or shifts them if it is set to read legacy files.
      footer.addToKey_value_metadata(
          new KeyValue("org.apache.spark.version").setValue("3.1.0-deltaic"));
    }
    return footer;
  }

  private static boolean isAncient(EncodedChunk chunk) {
    DataType type = chunk.leaf().type();
    return chunk.values().min() instanceof Number min
        && ((type == PrimitiveType.DATE && min.longValue() < FIRST_MODERN_DAY)
            || (type == PrimitiveType.TIMESTAMP
                && min.longValue() < TimeUnit.DAYS.toMicros(FIRST_MODERN_DAY)));
  }

  /** Adds the columns of a struct whose first leaf is given, and tells the leaf after its last. */
  private int summarize(
      StructType struct, List<String> above, int firstLeaf, Map<List<String>, ColumnSummary> into) {
    List<Leaf> leaves = fileSchema.leaves();
    int leaf = firstLeaf;
    for (Field field : struct.fields()) {
      List<String> path = FileSchema.plus(above, field.name());
      if (field.type() instanceof StructType nested) {
        leaf = summarize(nested, path, leaf, into);
      } else if (field.type() == PrimitiveType.VOID) {
        into.put(path, ColumnSummary.ofNulls(rowCount));
      } else {
        ColumnSummary summary = ColumnSummary.EMPTY;
        for (int i = leaf; i < chunks.size(); i += leaves.size()) {
          summary = summary.plus(chunks.get(i).encoded.rows());
        }
        into.put(path, summary);
        while (leaf < leaves.size() && leaves.get(leaf).isWithin(path)) {
          leaf++;
        }
      }
    }
    return leaf;
  }

  private void write(byte[] bytes, int length) {
    if (length < MIN_WRITE) {
      pending.write(bytes, 0, length);
      if (pending.size() >= 2 * MIN_WRITE) {
        flush();
      }
    } else {
      flush();
      out.write(bytes, 0, length);
      written += length;
    }
  }

  private void flush() {
    if (pending.size() > 0) {
      out.write(pending.array(), 0, pending.size());
      written += pending.size();
      pending.setSize(0);
    }
  }
}

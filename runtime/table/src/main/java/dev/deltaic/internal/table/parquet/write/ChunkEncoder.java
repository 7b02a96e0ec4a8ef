package dev.deltaic.internal.table.parquet.write;

import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one column of a row group into pages, which all have a dictionary's ids or all are PLAIN.
 */
final class ChunkEncoder {
  /** A page starts at each multiple of this in all columns. A look-up decodes one of each. */
  static final int PAGE_ROWS = 4096;

  /** A page ends early, with the row that takes it past these. */
  static final int PAGE_BYTES = 256 * 1024;

  private static final int PAGE_ENTRIES = PAGE_BYTES / Long.BYTES;

  /** The name that version 1 of the format has for both kinds of page, and all readers know. */
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final Leaf leaf;
  private final boolean isKey;
  private final Compressor compressor;
  private final Scratch scratch;
  private final Pages out = new Pages();
  private final Levels levels;
  private final ChunkValues values;
  private final ColumnMetaData metadata = new ColumnMetaData();
  private final List<PageLocation> locations = new ArrayList<>();
  private final List<ColumnSummary> summaries = new ArrayList<>();

  ChunkEncoder(Leaf leaf, boolean isKey, Compression compression, Scratch scratch) {
    this.leaf = leaf;
    this.isKey = isKey;
    this.compressor = new Compressor(compression, scratch);
    this.scratch = scratch;
    this.levels = new Levels(leaf, scratch);
    this.values = ChunkValues.create(leaf, isKey, scratch);
  }

  EncodedRowGroup.Column encode(List<Batch> batches) {
    for (Batch batch : batches) {
      levels.shred(batch, values);
    }
    Dictionary dictionary = values.dictionary(levels.count() <= PAGE_ROWS);
    metadata.setCodec(compressor.choose(values, dictionary));
    if (dictionary != null) {
      writeDictionaryPage(dictionary.entries());
    }
    writeDataPages(dictionary);
    ColumnSummary summary = ColumnSummary.EMPTY;
    for (ColumnSummary page : summaries) {
      summary = summary.plus(page);
    }
    if (summary.min() != null && summary.max() != null) {
      Plain.checkFits(leaf, summary.min());
      Plain.checkFits(leaf, summary.max());
    }
    metadata
        .setType(leaf.physicalType())
        .setPath_in_schema(leaf.path())
        .setNum_values(levels.count())
        .setStatistics(Bounds.statistics(leaf, summary));
    // A dictionary is an exact filter already.
    boolean filtered = isKey && dictionary == null && BloomFilters.areWorthIt(leaf, summaries);
    byte[] filter = filtered ? BloomFilters.of(values) : null;
    EncodedChunk chunk =
        new EncodedChunk(
            leaf, metadata, locations, columnIndex(), filter, summary, summaryOfRows(summary));
    return new EncodedRowGroup.Column(chunk, out);
  }

  private void writeDictionaryPage(ChunkValues entries) {
    metadata.setDictionary_page_offset(out.size());
    metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, DICTIONARY, 1));
    scratch.page.setSize(0);
    entries.writePlain(0, entries.count(), scratch.page);
    writePage(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(new DictionaryPageHeader(entries.count(), DICTIONARY)));
  }

  private void writeDataPages(@Nullable Dictionary dictionary) {
    Encoding encoding = dictionary == null ? Encoding.PLAIN : DICTIONARY;
    metadata.setData_page_offset(out.size());
    Buffer page = scratch.page;
    for (int entry = 0, row = 0, value = 0; entry < levels.count(); ) {
      int limit = levels.nextRowStart(Math.min(entry + PAGE_ENTRIES, levels.count()));
      int end = levels.afterRows(entry, PAGE_ROWS - row % PAGE_ROWS, limit);
      int present = levels.values(entry, end);
      int fitting =
          dictionary == null ? values.fitting(value, value + present, PAGE_BYTES) : present;
      if (fitting < present) {
        end = levels.nextRowStart(levels.afterValues(entry, fitting));
        present = levels.values(entry, end);
      }
      page.setSize(0);
      levels.write(entry, end, page);
      ColumnSummary bounds =
          dictionary == null
              ? values.writePlain(value, value + present, page)
              : dictionary.writeIds(value, value + present, page);
      summaries.add(bounds.plus(ColumnSummary.ofNulls(end - entry - present)));
      long offset = out.size();
      DataPageHeader data = new DataPageHeader(end - entry, encoding, Encoding.RLE, Encoding.RLE);
      writePage(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(data));
      locations.add(new PageLocation(offset, (int) (out.size() - offset), row));
      row += levels.rows(entry, end);
      value += present;
      entry = end;
    }
    metadata.setEncodings(List.of(encoding, Encoding.RLE));
    metadata.addToEncoding_stats(
        new PageEncodingStats(PageType.DATA_PAGE, encoding, locations.size()));
  }

  /** Compresses the scratch page, and writes it after its header. */
  private void writePage(PageHeader header) {
    Buffer page = scratch.page;
    Buffer compressed = compressor.compressPage();
    int length = compressed.size();
    CRC32 crc = new CRC32();
    crc.update(compressed.array(), 0, length);
    header
        .setUncompressed_page_size(page.size())
        .setCompressed_page_size(length)
        .setCrc((int) crc.getValue());
    int headerLength = compressed.append(stream -> Util.writePageHeader(header, stream));
    out.write(compressed.array(), length, headerLength);
    out.write(compressed.array(), 0, length);
    metadata.setTotal_compressed_size(metadata.total_compressed_size + headerLength + length);
    metadata.setTotal_uncompressed_size(
        metadata.total_uncompressed_size + headerLength + page.size());
  }

  private byte @Nullable [] columnIndex() {
    ColumnIndex index = Bounds.index(leaf, summaries);
    if (index == null) {
      return null;
    }
    scratch.page.setSize(0);
    scratch.page.append(stream -> Util.writeColumnIndex(index, stream));
    return scratch.page.toByteArray();
  }

  /** An array, map or variant has no bounds, and is null where its entry is not defined as far. */
  private ColumnSummary summaryOfRows(ColumnSummary ofValues) {
    int depth = 1;
    while (leaf.steps().get(depth - 1).field().type() instanceof StructType) {
      depth++;
    }
    return depth == leaf.steps().size()
        ? ofValues
        : ColumnSummary.ofNulls(levels.definedBelow(0, levels.count(), leaf.definition(depth)));
  }
}

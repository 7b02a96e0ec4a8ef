package dev.deltaic.internal.table.parquet.write;

import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A row group's pages, ready to be appended to any file of its schema. */
public final class EncodedRowGroup {
  private final List<SchemaElement> schema;
  private final List<EncodedChunk> chunks;
  private final int rowCount;

  EncodedRowGroup(List<SchemaElement> schema, List<EncodedChunk> chunks, int rowCount) {
    this.schema = schema;
    this.chunks = chunks;
    this.rowCount = rowCount;
  }

  /** The bytes that the pages add to a file. */
  public long size() {
    return chunks.stream().mapToLong(chunk -> chunk.bytes().size()).sum();
  }

  public int rowCount() {
    return rowCount;
  }

  List<SchemaElement> schema() {
    return schema;
  }

  List<EncodedChunk> chunks() {
    return chunks;
  }
}

package dev.deltaic.internal.table.parquet.write;

import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A row group's pages, ready to be appended to any file of its schema. */
public final class EncodedRowGroup {
  /** The bytes lie beside the chunk, as a file keeps each chunk until it writes its footer. */
  record Column(EncodedChunk chunk, Pages bytes) {}

  private final List<SchemaElement> schema;
  private final List<Column> columns;
  private final int rowCount;

  EncodedRowGroup(List<SchemaElement> schema, List<Column> columns, int rowCount) {
    this.schema = schema;
    this.columns = columns;
    this.rowCount = rowCount;
  }

  /** The bytes that the pages add to a file. */
  public long size() {
    return columns.stream().mapToLong(column -> column.bytes().size()).sum();
  }

  public int rowCount() {
    return rowCount;
  }

  List<SchemaElement> schema() {
    return schema;
  }

  List<Column> columns() {
    return columns;
  }
}

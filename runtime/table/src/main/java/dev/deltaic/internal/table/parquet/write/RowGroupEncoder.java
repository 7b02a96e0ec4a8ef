package dev.deltaic.internal.table.parquet.write;

import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.List;

/** Encodes row groups in memory, on as many threads at once as call it. */
public final class RowGroupEncoder {
  private static final int MIN_SHARED_VALUES = 50_000;

  private RowGroupEncoder() {}

  /** Encodes the rows of all the batches, whose columns match the schema's by position. */
  public static EncodedRowGroup encode(
      StructType schema, List<Batch> batches, WriteOptions options) {
    return encode(schema, batches, options, Workers.CALLER);
  }

  /** Shares the columns of a large group with idle workers, who would else wait for the last. */
  public static EncodedRowGroup encode(
      StructType schema, List<Batch> batches, WriteOptions options, Workers workers) {
    FileSchema fileSchema = new FileSchema(schema);
    int rowCount = 0;
    for (Batch batch : batches) {
      rowCount = Math.addExact(rowCount, batch.size());
    }
    List<Leaf> leaves = rowCount == 0 ? List.of() : fileSchema.leaves();
    boolean isLarge = (long) rowCount * leaves.size() >= MIN_SHARED_VALUES;
    List<EncodedRowGroup.Column> columns =
        (isLarge ? workers : Workers.CALLER).map(leaves, leaf -> encode(leaf, batches, options));
    return new EncodedRowGroup(fileSchema.elements(), columns, rowCount);
  }

  private static EncodedRowGroup.Column encode(
      Leaf leaf, List<Batch> batches, WriteOptions options) {
    boolean isKey = leaf.path().size() == 1 && isKey(leaf.path().get(0), options);
    try (Scratch scratch = Scratch.borrow()) {
      return new ChunkEncoder(leaf, isKey, options.compression(), scratch).encode(batches);
    }
  }

  private static boolean isKey(String column, WriteOptions options) {
    return options.keyColumns().stream().anyMatch(column::equalsIgnoreCase);
  }
}

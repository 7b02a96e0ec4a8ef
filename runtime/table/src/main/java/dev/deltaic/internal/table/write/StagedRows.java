package dev.deltaic.internal.table.write;

import static dev.deltaic.internal.table.base.TableException.Kind.DUPLICATE_KEY;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.query.LargeJoin;
import dev.deltaic.internal.table.scan.Chunks;
import dev.deltaic.internal.table.scan.KeyIndex;
import dev.deltaic.internal.table.scan.KeyJoin;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A caller's rows, kept so that they can be read again after a conflict: in memory while they fit,
 * and else in temporary files in the table's folder, where a vacuum finds them after a crash.
 */
public final class StagedRows implements AutoCloseable {
  private static final long SPILL_FILE_BYTES = 128 << 20;

  private final StructType schema;
  private final NewFiles temporary;
  private final List<Batch> inMemory = new ArrayList<>();
  private @Nullable Scan spilled;

  private StagedRows(StructType schema, NewFiles temporary) {
    this.schema = schema;
    this.temporary = temporary;
  }

  /** Reads {@code rows} to their end, and closes them. */
  public static StagedRows stage(TableFiles table, StructType schema, Cursor<Batch> rows) {
    StagedRows source = new StagedRows(schema, new NewFiles(table.root()));
    try (rows) {
      source.fill(table, rows);
      return source;
    } catch (RuntimeException | Error e) {
      source.close();
      throw e;
    }
  }

  private void fill(TableFiles table, Cursor<Batch> rows) {
    for (long bytes = 0; bytes < Limits.WORKING_BYTES; ) {
      Batch batch = rows.next();
      if (batch == null) {
        return;
      }
      inMemory.add(batch);
      bytes += Chunks.weight(batch);
    }
    Deque<Batch> first = new ArrayDeque<>(inMemory);
    inMemory.clear();
    // Under column mapping any name is legal.
    Map<String, String> mapped = Map.of(TableProperty.COLUMN_MAPPING_MODE.key(), "name");
    Layout layout = Layout.of(Metadata.create(lenient(schema), List.of(), mapped, 0));
    FileSpec spec = new FileSpec(layout, "", Set.of(), Set.of(), false, SPILL_FILE_BYTES);
    List<AddFile> files =
        DataWriter.write(
            table.engine(), spec, temporary, () -> first.isEmpty() ? rows.next() : first.poll());
    spilled = new Scan(table, layout, files).ofTemporaryFiles().select(schema);
  }

  /** The rows are checked against the table later, once generated values have been filled in. */
  private static StructType lenient(StructType struct) {
    return new StructType(
        struct.fields().stream().map(f -> new Field(f.name(), lenient(f.type()), true)).toList());
  }

  private static DataType lenient(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(lenient(array.element()), true);
    } else if (type instanceof MapType map) {
      return new MapType(lenient(map.key()), lenient(map.value()), true);
    }
    return type instanceof StructType struct ? lenient(struct) : type;
  }

  public StructType schema() {
    return schema;
  }

  /** Whether the rows are more than one chunk. */
  public boolean isLarge() {
    return spilled != null;
  }

  public long rowCount() {
    return spilled != null ? spilled.count() : inMemory.stream().mapToLong(Batch::size).sum();
  }

  public Cursor<Batch> batches() {
    return spilled != null ? spilled.batches() : Cursor.over(inMemory);
  }

  /** The rows, in as few batches as memory allows. */
  public Cursor<Batch> chunks() {
    return new Chunks(batches(), Limits.WORKING_BYTES);
  }

  /** Refuses a key that two chunks share. A join notices those that one chunk repeats. */
  public void requireDistinctChunks(StructType key) {
    if (spilled == null || key.size() == 0) {
      return;
    }
    Scan keys = spilled.select(key);
    Cursor<Batch> chunks = new Chunks(keys.batches(), Limits.WORKING_BYTES);
    LargeJoin.pair(new KeyJoin(keys, key), chunks, rowCount(), StagedRows::givenTwice)
        .drain(
            part -> {
              if (part instanceof KeyJoin.Repeats repeats) {
                throw givenTwice(KeyIndex.describe(repeats.stored().batch(), key, 0));
              }
            });
  }

  /** The error for a key that one call was given twice. */
  public static TableException givenTwice(String key) {
    return DUPLICATE_KEY.error(
        "The key %s was given twice in one call. Keep one row per key. Nothing was committed."
            .formatted(key));
  }

  @Override
  public void close() {
    temporary.close();
  }
}

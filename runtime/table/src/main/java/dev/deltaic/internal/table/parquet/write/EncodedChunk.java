package dev.deltaic.internal.table.parquet.write;

import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about one column of a row group. Offsets count from the column's own start.
 *
 * @param values the summary of the leaf's entries, which may be several to a row
 * @param rows the summary that {@link FileSummary} has for the column that holds the leaf
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
record EncodedChunk(
    Leaf leaf,
    ColumnMetaData metadata,
    List<PageLocation> pages,
    byte @Nullable [] columnIndex,
    byte @Nullable [] bloomFilter,
    ColumnSummary values,
    ColumnSummary rows) {}

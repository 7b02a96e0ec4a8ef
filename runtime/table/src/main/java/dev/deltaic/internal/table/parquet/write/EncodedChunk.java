package dev.deltaic.internal.table.parquet.write;

import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group, and what a file says about it. Offsets count from its own start.
 *
 * @param values the summary of the leaf's entries, which may be several to a row
 * @param rows the summary that {@link FileSummary} has for the column that holds the leaf
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
record EncodedChunk(
    Leaf leaf,
    Pages bytes,
    ColumnMetaData metadata,
    List<PageLocation> pages,
    byte @Nullable [] columnIndex,
    byte @Nullable [] bloomFilter,
    ColumnSummary values,
    ColumnSummary rows) {}

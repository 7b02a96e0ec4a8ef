package dev.deltaic.internal.table.action;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file of change rows. If a commit has any, they alone describe its changes. */
public record CdcFile(String path, Map<String, @Nullable String> partitionValues, long size)
    implements Action {
  /** The file in the form that a scan takes. */
  public AddFile toScan() {
    return AddFile.of(path, partitionValues, size, 0, null);
  }
}

package dev.deltaic.internal.table.parquet.read;

import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** A new file which, if it is small and remote, its writer can read again without a request. */
public final class CachedOutput implements FileOutput {
  private final ParquetCache cache;
  private final Location file;
  private final FileOutput output;
  private @Nullable ByteArrayOutputStream copy;

  CachedOutput(ParquetCache cache, Location file, FileOutput output) {
    this.cache = cache;
    this.file = file;
    this.output = output;
    this.copy = file.isRemote() ? new ByteArrayOutputStream() : null;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    output.write(bytes, offset, length);
    if (copy != null && length <= RemoteBytes.BLOCK_BYTES - copy.size()) {
      copy.write(bytes, offset, length);
    } else {
      copy = null;
    }
  }

  @Override
  public void finish() {
    output.finish();
  }

  /** Caches the finished file, under the time of modification that the log will give it. */
  public void keep(long modified) {
    if (copy != null) {
      RemoteBytes.keepWhole(cache.partsOf(file, copy.size(), modified), copy.toByteArray());
    }
  }

  @Override
  public void close() {
    output.close();
  }
}

package dev.deltaic.internal.table.parquet.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.parquet.read.Parts.Part;
import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import org.jspecify.annotations.Nullable;

/**
 * Keeps footers, page indexes, bloom filters, dictionaries and the bytes of remote files, up to a
 * number of bytes.
 */
public final class ParquetCache {
  private static final Parts.Key FOOTER = new Parts.Key(-1, -1, "footer");
  private static final int ENTRY_BYTES = 200;

  private final Cache<Entry, Part> cache;
  private final Workers workers;

  public ParquetCache(long maxBytes, Workers workers) {
    this.workers = workers;
    cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .weigher(ParquetCache::weigh)
            .build();
  }

  /** The file, whose size and time of modification tell it from earlier ones of its name. */
  public ParquetFile open(Location file, long size, long modified) {
    Parts parts = partsOf(file, size, modified);
    RemoteBytes remote =
        file.isRemote() ? new RemoteBytes(file, size, parts, workers.at(file)) : null;
    Footer footer =
        parts.find(FOOTER) instanceof Footer kept
            ? kept
            : parts.keep(FOOTER, Footer.read(file, size, null, remote));
    return new ParquetFile(file, size, null, remote, footer, parts);
  }

  public CachedOutput caching(Location file, FileOutput output) {
    return new CachedOutput(this, file, output);
  }

  Parts partsOf(Location file, long size, long modified) {
    return new FileParts(cache, file, size, modified);
  }

  private static int weigh(Entry entry, Part part) {
    return (int) Math.min(ENTRY_BYTES + part.bytes(), Integer.MAX_VALUE);
  }

  private record Entry(FileParts file, Parts.Key key) {}

  private record FileParts(Cache<Entry, Part> cache, Location file, long size, long modified)
      implements Parts {
    @Override
    public @Nullable Part find(Parts.Key key) {
      return cache.getIfPresent(new Entry(this, key));
    }

    @Override
    public <P extends Part> P keep(Parts.Key key, P part) {
      cache.put(new Entry(this, key), part);
      return part;
    }
  }
}

package dev.deltaic.internal.table.write;

import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.StorageException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The files that one call has created, so that it leaves behind only those that it commits. */
public final class NewFiles implements AutoCloseable {
  /** Those of the whole JVM, as several lakehouses may share a table. */
  private static final Set<NewFiles> RUNNING = ConcurrentHashMap.newKeySet();

  private final Location root;
  private final Map<Location, String> created = new ConcurrentHashMap<>();

  private @Nullable Snapshot firstRead;
  private @Nullable Snapshot lastRead;

  public NewFiles(Location root) {
    this.root = root;
    RUNNING.add(this);
  }

  /**
   * Tells what clean-up must spare: the paths of files that running writes have created, in any
   * table, and the versions of one table that they read.
   */
  public static void ofRunningWrites(
      String tableId, Consumer<String> paths, Consumer<Snapshot> versions) {
    for (NewFiles write : RUNNING) {
      write.created.values().forEach(paths);
      write.versionsRead().stream()
          .filter(read -> read.metadata().id().equals(tableId))
          .forEach(versions);
    }
  }

  /** Loads a version and notes that the call reads it, with no moment in between for clean-up. */
  public synchronized Optional<Snapshot> reading(Supplier<Optional<Snapshot>> load) {
    Optional<Snapshot> version = load.get();
    lastRead = version.orElse(null);
    firstRead = firstRead == null ? lastRead : firstRead;
    return version;
  }

  private synchronized List<Snapshot> versionsRead() {
    return Stream.of(firstRead, lastRead).flatMap(Stream::ofNullable).distinct().toList();
  }

  /** Notes a file, before it is created, by its plain path below the table. */
  public Location add(String path) {
    Location file = root.resolve(path);
    created.put(file, path);
    return file;
  }

  public boolean includes(Set<Location> files) {
    return created.keySet().containsAll(files);
  }

  /** Spares files that a commit names, or may name. */
  public void keep(Set<Location> files) {
    created.keySet().removeAll(files);
  }

  public void keepAll() {
    created.clear();
  }

  /** Deletes the files that were not kept, and the folders that this leaves empty. */
  @Override
  public void close() {
    RUNNING.remove(this);
    if (created.isEmpty()) {
      return;
    }
    try {
      root.deleteAll(List.copyOf(created.values()));
    } catch (StorageException e) {
      LoggerFactory.getLogger(NewFiles.class).warn("Left unused files for vacuum to remove", e);
    }
    created.clear();
    try {
      if (!root.isRemote()) {
        root.delete();
      }
    } catch (StorageException inUse) {
      // The folder holds other files, as it mostly will.
    }
  }
}

package dev.deltaic.internal.repository;

import static java.util.Objects.requireNonNull;

import dev.deltaic.DeltaicException;
import dev.deltaic.Lakehouse;
import dev.deltaic.LakehouseListener;
import dev.deltaic.internal.table.Preload;
import dev.deltaic.internal.table.base.GivenExecutor;
import dev.deltaic.internal.table.base.WorkerPool;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.scan.Engine;
import dev.deltaic.internal.validation.Validators;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.Storage;
import dev.deltaic.storage.StorageException;
import jakarta.validation.Validator;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a lakehouse's options. */
public final class LakehouseBuilder implements Lakehouse.Builder {
  private final List<URI> allowed = new ArrayList<>();
  private final Deque<Storage> storages = new ArrayDeque<>();
  private final List<Consumer<String>> writeChecks = new ArrayList<>();
  private final List<LakehouseListener> listeners = new ArrayList<>();
  private Validators validators = Validators.standard();
  private @Nullable Executor executor;
  private Clock clock = Clock.systemUTC();
  private Supplier<@Nullable String> user = () -> null;
  private ZoneId zone = ZoneOffset.UTC;
  private Duration conflictDeadline = Engine.DEFAULT_CONFLICT_DEADLINE;
  private long cacheBytes = Engine.DEFAULT_CACHE_BYTES;
  private boolean mergeSchema;

  @Override
  public Lakehouse.Builder validator(Validator validator) {
    this.validators = Validators.of(requireNonNull(validator));
    return this;
  }

  @Override
  public Lakehouse.Builder executor(Executor executor) {
    this.executor = requireNonNull(executor);
    return this;
  }

  @Override
  public Lakehouse.Builder clock(Clock clock) {
    this.clock = requireNonNull(clock);
    return this;
  }

  @Override
  public Lakehouse.Builder user(Supplier<@Nullable String> user) {
    this.user = requireNonNull(user);
    return this;
  }

  @Override
  public Lakehouse.Builder zone(ZoneId zone) {
    this.zone = requireNonNull(zone);
    return this;
  }

  @Override
  public Lakehouse.Builder conflictDeadline(Duration deadline) {
    if (deadline.isNegative()) {
      throw new IllegalArgumentException("The deadline is negative: " + deadline);
    }
    this.conflictDeadline = deadline;
    return this;
  }

  @Override
  public Lakehouse.Builder cacheBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("The cache size is negative: " + bytes);
    }
    this.cacheBytes = bytes;
    return this;
  }

  @Override
  public Lakehouse.Builder mergeSchema(boolean merge) {
    this.mergeSchema = merge;
    return this;
  }

  @Override
  public Lakehouse.Builder allow(String folder) {
    allowed.add(uriOf(folder));
    return this;
  }

  @Override
  public Lakehouse.Builder storage(Storage storage) {
    storages.addFirst(storage);
    return this;
  }

  @Override
  public Lakehouse.Builder beforeWrite(Consumer<String> check) {
    writeChecks.add(requireNonNull(check));
    return this;
  }

  @Override
  public Lakehouse.Builder listener(LakehouseListener listener) {
    listeners.add(requireNonNull(listener));
    return this;
  }

  @Override
  public Lakehouse open(String root) {
    return open(uriOf(root));
  }

  @Override
  public Lakehouse open(Path root) {
    return open(root.toAbsolutePath().toUri());
  }

  @Override
  public Lakehouse open(URI root) {
    return open(locate(root));
  }

  private Lakehouse open(Location root) {
    WorkerPool pool = new WorkerPool();
    if (executor == null) {
      Preload.start(pool);
    }
    Workers workers =
        new Workers(executor == null ? pool : new GivenExecutor(executor), WorkerPool.CORES);
    List<Location> folders = new ArrayList<>(allowed.stream().map(this::locate).toList());
    folders.add(root);
    Engine engine = new Engine(workers, clock, zone, folders, conflictDeadline, cacheBytes);
    Hooks hooks = new Hooks(writeChecks, listeners);
    return new OpenLakehouse(root, engine, pool, validators, user, hooks, mergeSchema);
  }

  /** Both mistakes name a valid folder, in which tables would be made or vacuumed unnoticed. */
  private static URI uriOf(String folder) {
    if (folder.isBlank()) {
      throw new DeltaicException(
          "The folder's name is empty. Give a path or a URI, or \".\" for the working directory.");
    } else if (folder.equals("~") || folder.startsWith("~/") || folder.startsWith("~\\")) {
      throw new DeltaicException(
          ("Only a shell takes the ~ in %1$s for your home folder. Give the full path, or ./%1$s"
                  + " for a folder that is named ~.")
              .formatted(folder));
    }
    return explained(() -> Location.toUri(folder));
  }

  private Location locate(URI uri) {
    Storage storage =
        storages.stream().filter(s -> s.serves(uri)).findFirst().orElse(Storage.standard());
    return explained(() -> storage.locate(uri));
  }

  private static <T> T explained(Supplier<T> find) {
    try {
      return find.get();
    } catch (StorageException e) {
      throw new DeltaicException(String.valueOf(e.getMessage()), e);
    }
  }
}

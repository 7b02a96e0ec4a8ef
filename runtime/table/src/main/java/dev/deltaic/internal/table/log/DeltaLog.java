package dev.deltaic.internal.table.log;

import static dev.deltaic.internal.table.base.TableException.Kind.INTERRUPTED;

import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.CommitInfo;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.storage.FileInfo;
import dev.deltaic.storage.Location;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The log of one table, which need not exist. Thread-safe. It keeps snapshots, and checks one
 * against the store each time before using it.
 */
public final class DeltaLog {
  private static final int RECENT_SNAPSHOTS = 4;

  /** How often a reader looks for a gap after its version, which a remote store charges for. */
  private static final long GAP_CHECK_MILLIS = 60_000;

  private final LogFolder folder;
  private final Workers workers;
  private final Clock clock;
  private final InstantSource realTime;
  private final ZoneId zone;
  private final SnapshotLoader loader;
  private final AtomicReference<@Nullable Snapshot> newest = new AtomicReference<>();
  private final Deque<Snapshot> recent = new ArrayDeque<>();

  private final Lock refreshing = new ReentrantLock();
  private final AtomicLong refreshesStarted = new AtomicLong();
  private volatile long lastGapCheck;
  private long lastRefresh;
  private Optional<Snapshot> refreshed = Optional.empty();

  public DeltaLog(Location tableRoot, Workers workers, Clock clock) {
    this(tableRoot, workers, clock, ZoneOffset.UTC);
  }

  /** Does no I/O. The zone is that of partition values that name none. */
  public DeltaLog(Location tableRoot, Workers workers, Clock clock, ZoneId zone) {
    this(tableRoot, workers, clock, zone, InstantSource.system());
  }

  /** The user's clock may stand still, so it has no say in when a check for a gap is due. */
  DeltaLog(Location tableRoot, Workers workers, Clock clock, ZoneId zone, InstantSource realTime) {
    this.realTime = realTime;
    this.zone = zone;
    this.folder = LogFolder.of(tableRoot);
    this.workers = workers;
    this.clock = clock;
    this.loader = new SnapshotLoader(folder, workers, clock);
  }

  /** The newest version that any process has committed, or empty if there is no table. */
  public Optional<Snapshot> latest() {
    long now = realTime.millis();
    boolean checksGap = Math.abs(now - lastGapCheck) >= GAP_CHECK_MILLIS;
    Optional<Snapshot> latest = latest(checksGap);
    if (checksGap) {
      lastGapCheck = now;
    }
    return latest;
  }

  /**
   * As {@link #latest}, for a write to start from. On a remote store it looks for a gap, in place
   * of the usual requests. On disk the commit itself does.
   */
  public Optional<Snapshot> latestToWrite() {
    return latest(!folder.isLocal());
  }

  private Optional<Snapshot> latest(boolean checksGap) {
    long startedBefore = refreshesStarted.get();
    Snapshot known = newest.get();
    boolean isLatest =
        known != null
            && (checksGap
                ? new Tail(folder, known.version()).endsWith(known)
                : isStillLatest(known));
    return isLatest ? Optional.ofNullable(known) : refresh(startedBefore);
  }

  /**
   * Clean-up goes oldest first, so a next commit that is seen missing before ours is seen there was
   * not cleaned away. Nor was one that is too young for it, as it must be while a check for a gap
   * is recent: then a remote store is asked for both at once.
   */
  private boolean isStillLatest(Snapshot known) {
    Location next = folder.commit(known.version() + 1);
    if (folder.isLocal() || TableProperty.LOG_RETENTION.orDefault(known.metadata()).toHours() < 1) {
      return next.stat().isEmpty() && folder.stillHolds(known);
    }
    Supplier<Boolean> holds = loader.followers().start(() -> folder.stillHolds(known));
    return next.stat().isEmpty() && holds.get();
  }

  /**
   * What the last look at the log found, for a caller who sees to that look. On disk another costs
   * less than a commit that comes too late, so there it is {@link #latestToWrite}.
   */
  public Optional<Snapshot> lastSeen() {
    return folder.isLocal() ? latestToWrite() : Optional.ofNullable(newest.get());
  }

  /** Whether a version is still in this log, and not in one that was dropped. */
  public boolean stillHolds(Snapshot version) {
    return folder.stillHolds(version);
  }

  /** The newest version that is held, which never costs a call to the store. */
  public @Nullable Snapshot cached() {
    return newest.get();
  }

  /** One thread reads the new commits. Its result serves all who asked before it started. */
  private Optional<Snapshot> refresh(long startedBefore) {
    try {
      refreshing.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw INTERRUPTED.error("The thread was interrupted.", e);
    }
    try {
      if (lastRefresh <= startedBefore) {
        long number = refreshesStarted.incrementAndGet();
        Snapshot known = newest.get();
        // An old version that was read spares replaying its commits, but says nothing of the end.
        refreshed =
            known == null
                ? loader.loadByListing(SnapshotLoader.LATEST, nearestKnown(SnapshotLoader.LATEST))
                : loader.load(SnapshotLoader.LATEST, known);
        Snapshot loaded = refreshed.orElse(null);
        if (!newest.compareAndSet(known, loaded) && loaded != null) {
          advanceTo(loaded);
        }
        lastRefresh = number;
      }
      return refreshed;
    } finally {
      refreshing.unlock();
    }
  }

  private void advanceTo(Snapshot seen) {
    newest.updateAndGet(known -> known == null || known.version() <= seen.version() ? seen : known);
  }

  public Snapshot at(long version) {
    if (version == SnapshotLoader.LATEST) {
      throw new Listing(folder).noSuchVersion(version);
    }
    Snapshot snapshot = loader.load(version, nearestKnown(version)).orElseThrow();
    synchronized (recent) {
      recent.removeIf(other -> other.version() == version);
      recent.addFirst(snapshot);
      if (recent.size() > RECENT_SNAPSHOTS) {
        recent.removeLast();
      }
    }
    return snapshot;
  }

  private @Nullable Snapshot nearestKnown(long version) {
    Snapshot nearest = newest.get();
    nearest = nearest != null && nearest.version() <= version ? nearest : null;
    synchronized (recent) {
      for (Snapshot other : recent) {
        if (other.version() <= version
            && (nearest == null || other.version() > nearest.version())) {
          nearest = other;
        }
      }
    }
    return nearest;
  }

  /** The version that was the newest at a time. Before the earliest there is none. */
  public long versionAt(Instant time) {
    return new History(folder)
        .versionAt(
            time,
            () ->
                latest()
                    .map(s -> TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.of(s.metadata()))
                    .orElse(0L));
  }

  /** The newest commits, newest first. There are none if there is no table. */
  public List<CommitRecord> history(int limit) {
    return new History(folder).newest(limit, workers);
  }

  /** The oldest version from which every later one can be read, or -1 if there is no table. */
  public long earliest() {
    return new Listing(folder).earliest();
  }

  /** When the file of a commit was written, in milliseconds since the epoch. */
  public long fileTime(long version) {
    Optional<FileInfo> file = folder.commit(version).stat();
    return file.orElseThrow(() -> new Listing(folder).noSuchCommit(version)).modified();
  }

  /** The actions of one commit, in its order. */
  public List<Action> actions(long version) {
    Location file = folder.commit(Math.max(version, 0));
    Optional<byte[]> content = version < 0 ? Optional.empty() : file.read();
    return CommitFile.actions(
        content.orElseThrow(() -> new Listing(folder).noSuchCommit(version)), file);
  }

  /**
   * Commits the version after {@code base}, or creates the table if that is null. Any exception but
   * an unknown outcome means that nothing was committed.
   *
   * @return empty if another writer took the version, or if {@code base} is not the log's end
   */
  public Optional<Snapshot> tryCommit(@Nullable Snapshot base, List<Action> actions) {
    long version = base == null ? 0 : base.version() + 1;
    List<Action> lines = identified(actions);
    Replay replay = base == null ? new Replay() : new Replay(base);
    replay.apply(lines);
    TableState state = replay.finish(folder.commit(version), clock.millis());
    state.protocol().checkWritable();
    if (base != null) {
      base.protocol().checkWritable();
    }
    byte[] content = CommitFile.write(lines);

    // In a log that was cleaned up or replaced the name may be free, yet no reader would look
    // there.
    if (base == null ? new Listing(folder).latest() >= 0 : !folder.stillHolds(base)) {
      return Optional.empty();
    } else if (base != null && folder.isLocal() && new Tail(folder, base.version()).hasGap()) {
      newest.compareAndSet(base, null); // A new load refuses the gap, or starts past it.
      return Optional.empty();
    }
    CommitAttempt attempt = new CommitAttempt(folder, version, content);
    try (attempt) {
      if (!attempt.create()) {
        return Optional.empty();
      }
      Supplier<Boolean> checksum =
          loader.followers().start(() -> writeChecksum(version, state, replay.info()));
      FileInfo file = attempt.describe();
      long modified = file == null ? clock.millis() : file.modified();
      long fileTime = base == null ? modified : Math.max(modified, base.fileTime() + 1);
      Snapshot committed = new Snapshot(version, state, replay.info(), fileTime, file);
      advanceTo(committed);
      boolean unused = checksum.get();
      return Optional.of(committed);
    } catch (Error e) {
      throw attempt.unknownOutcome(e);
    }
  }

  /** The commit stands whatever happens here. */
  private boolean writeChecksum(long version, TableState state, CommitInfo info) {
    Location file = folder.checksum(version);
    try {
      file.createHint(VersionChecksum.write(state, info));
      return true;
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(DeltaLog.class).warn("Could not write {}", file, e);
      return false;
    }
  }

  /** The actions after a {@code commitInfo} that has a transaction id. */
  private static List<Action> identified(List<Action> actions) {
    CommitInfo info = CommitInfo.EMPTY;
    List<Action> lines = new ArrayList<>(actions.size() + 1);
    for (Action action : actions) {
      if (action instanceof CommitInfo given) {
        info = given;
      } else {
        lines.add(action);
      }
    }
    lines.add(0, info.txnId() == null ? info.withTxnId(UUID.randomUUID().toString()) : info);
    return lines;
  }

  /** Writes a checkpoint of a snapshot, unless it has one or is no longer in the log. */
  public void checkpoint(Snapshot snapshot) {
    snapshot.protocol().checkWritable();
    Snapshot known = newest.get();
    long protectedBefore =
        known == null ? 0 : TableProperty.CHECKPOINT_PROTECTION_VERSION.of(known.metadata());
    if (snapshot.version() >= protectedBefore) {
      new CheckpointWriter(folder, workers, zone).write(snapshot, clock.millis());
    }
  }
}

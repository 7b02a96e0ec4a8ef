package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.base.TableException.Kind.UNKNOWN_OUTCOME;

import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.CdcFile;
import dev.deltaic.internal.table.action.CommitInfo;
import dev.deltaic.internal.table.action.LogPaths;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.SetTransaction;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.storage.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A transaction whose files are all written. Once they are durable it needs only a place in the
 * log.
 */
final class PreparedCommit {
  static final String ENGINE = "Deltaic";

  private final Transaction tx;
  private final Author author;
  private final List<Action> actions = new ArrayList<>();
  private final Operation operation;

  PreparedCommit(Transaction tx, Author author, long startedNanos) {
    this.tx = tx;
    this.author = author;
    if (!tx.protocol().equals(tx.baseProtocol())) {
      actions.add(tx.protocol());
    }
    if (!tx.metadata().equals(tx.baseMetadata())) {
      actions.add(tx.metadata());
    }
    actions.addAll(tx.otherActions);
    actions.addAll(FileChanges.of(tx));
    this.operation =
        tx.operations.size() == 1 ? tx.operations.get(0) : Operation.transaction(tx.operations);
    tx.tally.millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos);
  }

  /** Commits, or is empty if another commit has made the transaction stale. */
  Optional<Outcome> land(Snapshot base, DeltaLog log, Patience patience) {
    if (actions.isEmpty() && !tx.commitsIfEmpty) {
      return Optional.of(new Outcome(base, info(operation, base, tx.metadata()), false, 0));
    }
    boolean hasLost = false;
    for (Snapshot previous = base; ; patience.lose(), hasLost = true) {
      previous =
          catchUp(log, base, previous, (hasLost ? log.latest() : log.lastSeen()).orElse(null));
      if (previous == null) {
        return Optional.empty();
      }
      CommitInfo info = info(operation, previous, tx.metadata());
      List<Action> entry = new ArrayList<>(List.of(info));
      for (Action action :
          RowTracking.assign(tx.table(), tx.protocol(), tx.metadata(), actions, previous)) {
        entry.add(InCommitTimestamps.mark(action, info, previous));
      }
      Optional<Snapshot> committed = tryCommit(log, previous, entry);
      if (committed.isPresent()) {
        return Optional.of(new Outcome(committed.get(), info, true, (int) tx.tally.filesAdded));
      }
    }
  }

  /** Commits version 0, or is empty if another writer has. */
  Optional<Snapshot> createTable(DeltaLog log) {
    Metadata metadata = tx.baseMetadata();
    CommitInfo info = info(Operation.create(metadata), null, metadata);
    return log.tryCommit(null, List.of(info, tx.baseProtocol(), metadata));
  }

  /** The latest snapshot, or null if a commit since {@code checked} conflicts with ours. */
  private @Nullable Snapshot catchUp(
      DeltaLog log, Snapshot base, Snapshot checked, @Nullable Snapshot latest) {
    if (latest == null
        || latest.version() < checked.version()
        || !latest.metadata().equals(base.metadata())
        || !latest.protocol().equals(base.protocol())) {
      return null; // The table was altered or replaced.
    }
    if (latest.version() > checked.version() && !onlyAddsNewFiles()) {
      Conflicts conflicts = new Conflicts(tx, base, actions);
      for (long version = checked.version() + 1; version <= latest.version(); version++) {
        if (mayConflict(log, version, conflicts)) {
          return null;
        }
      }
    }
    return latest;
  }

  /** Such a commit fits after any version with its definition, whatever the commits between did. */
  private boolean onlyAddsNewFiles() {
    return tx.reads.isEmpty()
        && actions.stream().allMatch(AddFile.class::isInstance)
        && tx.newFiles().includes(namedFiles());
  }

  /** Of a commit that was cleaned up meanwhile, nobody can tell. */
  private static boolean mayConflict(DeltaLog log, long version, Conflicts conflicts) {
    try {
      return log.actions(version).stream().anyMatch(conflicts::with);
    } catch (TableException e) {
      if (e.kind() != TableException.Kind.NO_SUCH_VERSION) {
        throw e;
      }
      return true;
    }
  }

  /** Files are spared from clean-up as soon as a commit may name them. */
  private Optional<Snapshot> tryCommit(DeltaLog log, Snapshot previous, List<Action> entry) {
    Set<Location> named = namedFiles();
    boolean mayHaveLanded = true;
    try {
      Optional<Snapshot> committed = log.tryCommit(previous, entry);
      mayHaveLanded = committed.isPresent();
      return committed;
    } catch (RuntimeException e) {
      mayHaveLanded = e instanceof TableException failure && failure.kind() == UNKNOWN_OUTCOME;
      throw e;
    } finally {
      if (mayHaveLanded) {
        tx.newFiles().keep(named);
      }
    }
  }

  private Set<Location> namedFiles() {
    Set<Location> files = new HashSet<>();
    Location root = tx.table().root();
    for (Action action : actions) {
      if (action instanceof CdcFile changes) {
        files.add(LogPaths.resolve(root, changes.path()));
      } else if (action instanceof AddFile add) {
        add.paths().forEach(path -> files.add(LogPaths.resolve(root, path)));
      }
    }
    return files;
  }

  private CommitInfo info(Operation done, @Nullable Snapshot previous, Metadata metadata) {
    long now = tx.table().engine().clock().millis();
    Long inCommit = null;
    if (TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.of(metadata)) {
      inCommit = previous == null ? now : Math.max(now, previous.timestamp() + 1);
    }

    boolean isBlindAppend =
        previous != null
            && tx.reads.isEmpty()
            && actions.stream().allMatch(a -> a instanceof AddFile || a instanceof SetTransaction);
    return new CommitInfo(
        inCommit != null ? inCommit : now,
        inCommit,
        done.name(),
        done.parameters(),
        done.spellMetrics(tx.tally),
        author.user(),
        previous == null ? null : author.message(),
        previous == null
            ? null
            : tx.base() == null ? Long.valueOf(0) : Long.valueOf(tx.base().version()),
        tx.changesData ? "Serializable" : "SnapshotIsolation",
        isBlindAppend,
        TableProperty.ENABLE_ROW_TRACKING.of(metadata)
            ? Map.of("delta.rowTracking.preserved", "true")
            : Map.of(),
        ENGINE,
        UUID.randomUUID().toString());
  }
}

package dev.deltaic.internal.table;

import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.commit.Committer;
import dev.deltaic.internal.table.commit.Outcome;
import dev.deltaic.internal.table.commit.SmallWrite;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.commit.Turn;
import dev.deltaic.internal.table.commit.WriteRequest;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.maintenance.Upkeep;
import dev.deltaic.internal.table.operation.Restore;
import dev.deltaic.internal.table.scan.Activity;
import dev.deltaic.internal.table.scan.Engine;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.storage.Location;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table, which need not exist yet. Making one does no I/O. It is thread-safe, and a process
 * should share one, as it caches the log and lets writers take turns.
 */
public final class Table {
  private final TableFiles files;
  private final DeltaLog log;
  private final Committer committer;
  private final Upkeep upkeep;

  public Table(Location root, Engine engine, Activity activity) {
    this.log = new DeltaLog(root, engine.workers(), engine.clock(), engine.zone());
    this.files = new TableFiles(root, log, engine, activity);
    this.committer = new Committer(files, log);
    this.upkeep = new Upkeep(files, log, committer);
  }

  public TableFiles files() {
    return files;
  }

  public DeltaLog log() {
    return log;
  }

  public Upkeep upkeep() {
    return upkeep;
  }

  /** The latest version of a table that must exist. */
  public Snapshot latest() {
    return log.latest().orElseThrow(files::noSuchTable);
  }

  public Snapshot at(Instant time) {
    return log.at(log.versionAt(time));
  }

  public Scan scan(Snapshot snapshot) {
    return scan(snapshot, snapshot.metadata());
  }

  /** A scan of a version's files under other names for its columns. */
  public Scan scan(Snapshot snapshot, Metadata renamed) {
    return new Scan(files, Layout.of(renamed), snapshot.files()).ofVersion(snapshot);
  }

  /** Runs the steps of {@code change} as one commit, again after each conflict. */
  public Outcome write(WriteRequest request, Turn turn, Consumer<Transaction> change) {
    Outcome outcome = committer.run(request, turn, change);
    upkeep.after(request, outcome);
    return outcome;
  }

  /** Commits a small write, together with others that are waiting if it can. */
  public Outcome write(SmallWrite write) {
    return upkeep.deferredPast(() -> committer.share(write));
  }

  public Outcome restore(WriteRequest request, long version) {
    Snapshot target = log.at(version);
    return restore(request, target, null);
  }

  public Outcome restore(WriteRequest request, Instant time) {
    Snapshot target = at(time);
    return restore(request, target, time);
  }

  private Outcome restore(WriteRequest request, Snapshot target, @Nullable Instant time) {
    return Upkeep.withoutVacuum(
        target, () -> write(request, Turn.AT_ONCE, tx -> Restore.to(tx, target, time)));
  }
}

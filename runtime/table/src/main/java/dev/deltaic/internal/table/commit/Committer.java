package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;

import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.Protocol;
import dev.deltaic.internal.table.action.SetTransaction;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.write.FileSpec;
import dev.deltaic.internal.table.write.NewFiles;
import dev.deltaic.storage.FileInfo;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.internal.Job;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The one commit loop. It runs a change against the latest snapshot, commits it after any commits
 * that do not conflict with it, and runs it again after one that does.
 */
public final class Committer {
  private final TableFiles table;
  private final DeltaLog log;
  private final GroupCommit groups;
  private final Precedence precedence;

  /** Only spares this process wasted attempts. The log alone decides who wins. */
  private final ReentrantLock turns = new ReentrantLock(true);

  private final AtomicBoolean hasWritten = new AtomicBoolean();
  private final ThreadLocal<Boolean> inUserCode = ThreadLocal.withInitial(() -> false);

  public Committer(TableFiles table, DeltaLog log) {
    this.table = table;
    this.log = log;
    this.groups = new GroupCommit(table.engine().conflictDeadline());
    this.precedence = new Precedence(table.root());
  }

  /** Commits a change, which may run several times. If it fails, it leaves no files behind. */
  public Outcome run(WriteRequest request, Turn turn, Consumer<Transaction> change) {
    refuseNesting();
    try (Patience patience = new Patience(table.engine().conflictDeadline(), precedence);
        NewFiles newFiles = new NewFiles(table.root())) {
      patience.giveWay();
      for (boolean isRerun = false; ; isRerun = true) {
        boolean waitsFirst = turn == Turn.AT_ONCE || (turn == Turn.AFTER_CONFLICT && isRerun);
        Supplier<Optional<Snapshot>> base =
            request.refreshed() && !isRerun ? log::lastSeen : log::latestToWrite;
        Optional<Outcome> outcome =
            patience.holding(
                waitsFirst ? turns : null,
                () -> attempt(request, base, turn, change, newFiles, patience));
        if (outcome.isPresent()) {
          if (outcome.get().committed()) {
            patience.close();
            Snapshot committed = outcome.get().snapshot();
            Job<Boolean> look = precedence.lookAfter(committed.version(), table.engine().workers());
            checkpointIfDue(committed);
            look.take();
          }
          return outcome.get();
        }
        table.activity().conflicted();
        patience.backOff();
      }
    }
  }

  /** Commits a small write, whose own function comes back to {@link #run}. */
  public Outcome share(SmallWrite write) {
    refuseNesting();
    return groups.submit(write);
  }

  private void refuseNesting() {
    if (inUserCode.get()) {
      throw INVALID_REQUEST.error(
          "The table cannot be written from inside its own transaction, merge or update, which"
              + " may be run again. In a transaction, write through its argument.");
    }
  }

  private Optional<Outcome> attempt(
      WriteRequest request,
      Supplier<Optional<Snapshot>> base,
      Turn turn,
      Consumer<Transaction> change,
      NewFiles newFiles,
      Patience patience) {
    long started = System.nanoTime();
    try (Finishing files = new Finishing(finishers())) {
      Transaction tx = begin(request, newFiles.reading(base).orElse(null), newFiles, files);
      apply(change, tx, request.once(), turn);
      PreparedCommit commit = new PreparedCommit(tx, request.author(), started);
      // Version 0 names no file, so it need not wait for them.
      Optional<Snapshot> start =
          tx.base() != null
              ? Optional.of(tx.base())
              : patience.holding(turns, () -> commit.createTable(log));
      files.await();
      return start.flatMap(from -> patience.holding(turns, () -> commit.land(from, log, patience)));
    }
  }

  /**
   * Starting a thread takes as long as forcing a file, so on disk it pays only if more writes come.
   */
  private Workers finishers() {
    return table.root().isRemote() || hasWritten.getAndSet(true)
        ? table.engine().workers().waiting()
        : Workers.CALLER;
  }

  private void apply(
      Consumer<Transaction> change, Transaction tx, WriteRequest.@Nullable Once once, Turn turn) {
    if (once == null || !wasDone(once, tx)) {
      inUserCode.set(turn == Turn.AFTER_CONFLICT);
      try {
        change.accept(tx);
      } finally {
        inUserCode.remove();
      }
      if (once != null) {
        long now = table.engine().clock().millis();
        tx.include(new SetTransaction(once.application(), once.sequence(), now));
      }
    }
  }

  private Transaction begin(
      WriteRequest request, @Nullable Snapshot base, NewFiles newFiles, Finishing finishing) {
    Protocol protocol;
    Metadata metadata;
    if (base != null) {
      protocol = base.protocol();
      metadata = base.metadata();
    } else if (request.creation() != null) {
      metadata = request.creation().metadata(table.engine().clock().millis());
      protocol = Features.raise(Protocol.BASIC, null, metadata);
      refuseOthersFiles(new OwnedFiles(protocol, metadata));
    } else {
      throw table.noSuchTable();
    }
    Features.checkWritable(protocol, metadata);
    return new Transaction(table, base, protocol, metadata, request.key(), newFiles, finishing);
  }

  /** A table owns its folder: a vacuum would delete whatever else lies there. */
  private void refuseOthersFiles(OwnedFiles owned) {
    Location root = table.root();
    Optional<String> foreign =
        root.walk(folder -> owned.mayBeIn(folder) && !OwnedFiles.hasLog(root.resolve(folder)))
            .map(FileInfo::name)
            .filter(path -> !OwnedFiles.isHidden(path) && !FileSpec.isOurs(path))
            .findAny();
    if (foreign.isPresent() && log.latest().isEmpty()) {
      throw INVALID_REQUEST.error(
          ("The folder %s is no Delta table but holds files, such as %s, which a vacuum would"
                  + " delete. Move them, or give the table another name. Nothing was committed.")
              .formatted(root, foreign.get()));
    }
  }

  private static boolean wasDone(WriteRequest.Once once, Transaction tx) {
    SetTransaction last =
        tx.base() == null ? null : tx.base().transactions().get(once.application());
    if (last != null && last.version() > once.after() && last.version() < once.sequence()) {
      throw TableException.Kind.CONFLICT.error(
          ("Part of this delivery was written before, so another instance of '%s' is running, or"
                  + " this one did not start from lastPosition. Follow again from lastPosition."
                  + " Nothing was committed.")
              .formatted(once.application()));
    }
    return last != null && last.version() >= once.sequence();
  }

  /** The commit stands whatever happens here, and the next checkpoint makes up for a lost one. */
  private void checkpointIfDue(Snapshot snapshot) {
    try {
      if (Checkpoints.isDue(snapshot)) {
        log.checkpoint(snapshot);
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      LoggerFactory.getLogger(Committer.class)
          .warn("Could not checkpoint version {} of {}", snapshot.version(), table.root(), e);
    }
  }
}

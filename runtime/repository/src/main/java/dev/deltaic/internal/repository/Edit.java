package dev.deltaic.internal.repository;

import dev.deltaic.internal.table.Table;
import dev.deltaic.internal.table.commit.Operation;
import dev.deltaic.internal.table.commit.Outcome;
import dev.deltaic.internal.table.commit.Tally;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.commit.Turn;
import dev.deltaic.internal.table.commit.WriteRequest;
import java.util.function.Function;

/**
 * A write that is ready to be applied, as a commit of its own or as a step of a transaction, and
 * again after a conflict.
 *
 * @param release frees the rows that it holds
 */
record Edit(
    Turn turn,
    Function<Transaction, Operation> operation,
    Function<Transaction, Tally> steps,
    Runnable release)
    implements AutoCloseable {
  void applyTo(Transaction tx) {
    tx.record(operation.apply(tx), steps.apply(tx));
  }

  /** Commits it on its own, and frees its rows. */
  Outcome commit(Table table, WriteRequest request) {
    try {
      return table.write(request, turn, this::applyTo);
    } finally {
      close();
    }
  }

  /** The same edit, with {@code check} after its steps at each attempt. */
  Edit then(Runnable check) {
    return new Edit(
        turn,
        operation,
        tx -> {
          Tally tally = steps.apply(tx);
          check.run();
          return tally;
        },
        release);
  }

  @Override
  public void close() {
    release.run();
  }
}

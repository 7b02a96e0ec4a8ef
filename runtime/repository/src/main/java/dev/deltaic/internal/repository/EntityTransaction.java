package dev.deltaic.internal.repository;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.deltaic.Condition;
import dev.deltaic.Merge;
import dev.deltaic.internal.table.commit.Transaction;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One attempt of a user's transaction. */
final class EntityTransaction<T, K> extends KeyedEntityView<T, K>
    implements dev.deltaic.Transaction<T, K> {
  private final WriteOptions options;

  /** Emptied when the user's function returns, as a later write would be lost. */
  private final AtomicReference<@Nullable Transaction> running;

  private EntityTransaction(
      EntityTable<T> table, WriteOptions options, AtomicReference<@Nullable Transaction> running) {
    super(Pager.ofTransaction(table, () -> read(table, current(running)), () -> current(running)));
    this.options = options;
    this.running = running;
  }

  static <T, K> void run(
      EntityTable<T> table,
      WriteOptions options,
      Transaction tx,
      Consumer<dev.deltaic.Transaction<T, K>> work) {
    tx.finishFilesAtOnce();
    AtomicReference<@Nullable Transaction> running = new AtomicReference<>(tx);
    try {
      work.accept(new EntityTransaction<>(table, options, running));
    } finally {
      running.set(null);
    }
  }

  private static Transaction current(AtomicReference<@Nullable Transaction> running) {
    Transaction tx = running.get();
    if (tx == null) {
      throw new IllegalStateException(
          "The transaction has ended. Use it, and read its streams, only inside its function.");
    }
    return tx;
  }

  private static <T> Reading<T> read(EntityTable<T> table, Transaction tx) {
    return table.current(tx.base() == null ? -1 : tx.base().version(), tx.scan());
  }

  @Override
  public void insert(T entity) {
    insertAll(singletonList(entity));
  }

  @Override
  public void insertAll(Iterable<? extends T> entities) {
    apply(edits -> edits.store(Store.INSERT, entities));
  }

  @Override
  public void update(T entity) {
    updateAll(singletonList(entity));
  }

  @Override
  public void updateAll(Iterable<? extends T> entities) {
    apply(edits -> edits.store(Store.UPDATE, entities));
  }

  @Override
  public void upsert(T entity) {
    upsertAll(singletonList(entity));
  }

  @Override
  public void upsertAll(Iterable<? extends T> entities) {
    apply(edits -> edits.store(Store.UPSERT, entities));
  }

  @Override
  public void append(T entity) {
    appendAll(singletonList(entity));
  }

  @Override
  public void appendAll(Iterable<? extends T> entities) {
    apply(edits -> edits.store(Store.APPEND, entities));
  }

  @Override
  public void deleteById(K id) {
    deleteAllById(singletonList(id));
  }

  @Override
  public void deleteAllById(Iterable<? extends K> ids) {
    apply(edits -> edits.deleteIds(KeyedEntityView.listOf(ids)));
  }

  @Override
  public void updateWhere(Condition<T> condition, UnaryOperator<T> change) {
    apply(edits -> edits.updateWhere(condition, requireNonNull(change)));
  }

  @Override
  public void deleteWhere(Condition<T> condition) {
    apply(edits -> edits.deleteWhere(condition));
  }

  @Override
  public void merge(Iterable<? extends T> entities, UnaryOperator<Merge<T>> clauses) {
    Merge<T> none =
        new MergeBuilder<>(
            MergeRules.none(),
            rules -> {
              throw new IllegalStateException("A transaction runs its merge. Leave out execute().");
            });
    MergeRules<T> rules = ((MergeBuilder<T>) clauses.apply(none)).rules().requireClause();
    apply(edits -> edits.merge(entities, rules));
  }

  private void apply(Function<Edits<T>, Edit> choose) {
    Transaction tx = current(running);
    table
        .named()
        .call(
            () -> {
              try (Edit edit =
                  choose.apply(new Edits<>(table, table.forWriting(tx.metadata()), options))) {
                edit.applyTo(tx);
                return tx;
              }
            });
  }
}

package dev.deltaic.internal.repository;

import dev.deltaic.Commit;
import dev.deltaic.internal.binding.Binding;
import dev.deltaic.internal.binding.EntityCodec;
import dev.deltaic.internal.table.Table;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.commit.Author;
import dev.deltaic.internal.table.commit.Outcome;
import dev.deltaic.internal.table.commit.SmallWrite;
import dev.deltaic.internal.table.commit.Turn;
import dev.deltaic.internal.table.commit.WriteRequest;
import dev.deltaic.internal.table.scan.KeyIndex;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** The writes that take only entities or keys, and so can share a commit when they are small. */
final class RowWrites<T> {
  /** Larger calls gain little from sharing, and would hold small ones up. */
  private static final int MAX_SHARED_ROWS = 256;

  private record StoreTerms(Store store, Binding<?> binding, StructType columns, Author author) {}

  private record DeleteTerms(Binding<?> binding, StructType key, Author author) {}

  /** Callers that have not looked at the log may only follow a leader who will. */
  private record HeldTerms(Object terms) {}

  /** Sends each caller of a group back to encode again. */
  private static final class SchemaChanged extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Makes a small write, which hands the edit of its whole group to {@code commit}. */
  private interface Encoding<T> {
    SmallWrite apply(Edits<T> edits, Function<Edit, Outcome> commit);
  }

  private final EntityTable<T> table;
  private final Table delta;
  private final WriteOptions options;

  RowWrites(EntityTable<T> table, WriteOptions options) {
    this.table = table;
    this.delta = table.named().delta();
    this.options = options;
  }

  Commit store(Store store, Iterable<? extends T> entities) {
    return commit(
        request -> {
          if (!(entities instanceof Collection<? extends T> few) || !mayShare(few.size())) {
            return freshEdits().store(store, entities).commit(delta, request);
          }
          List<T> given = new ArrayList<>(few);
          return share(
              request,
              (edits, commit) -> smallStore(edits, store, given, request.author(), commit));
        });
  }

  Commit delete(Iterable<?> ids) {
    return commit(
        request -> {
          List<?> given = KeyedEntityView.listOf(ids);
          return mayShare(given.size())
              ? share(
                  request, (edits, commit) -> smallDelete(edits, given, request.author(), commit))
              : freshEdits().deleteIds(given).commit(delta, request);
        });
  }

  /** Every way through {@code write} must look at the log, as the commit loop then does not. */
  private Commit commit(Function<WriteRequest, Outcome> write) {
    return table.named().commit(same -> write.apply(options.requestFor(table).afterRefresh()));
  }

  private boolean mayShare(int rows) {
    return rows > 0 && rows <= MAX_SHARED_ROWS && options.once() == null;
  }

  /** Looks at the log. */
  private Edits<T> freshEdits() {
    return new Edits<>(table, table.forWriting(), options);
  }

  private Outcome share(WriteRequest request, Encoding<T> encode) {
    EntityCodec<T> held = table.lastForWriting();
    if (held != null) {
      try {
        return delta.write(forHeldSchema(held, request, encode));
      } catch (SchemaChanged e) {
        // Nothing was committed. There is no third try, since columns that a write is about to add
        // get new physical names each time, and so would never look the same.
      }
    }
    return delta.write(encode.apply(freshEdits(), edit -> edit.commit(delta, request)));
  }

  /** Encodes for the schema that was seen last. A group's leader looks at the log for them all. */
  private SmallWrite forHeldSchema(EntityCodec<T> held, WriteRequest request, Encoding<T> encode) {
    SmallWrite write;
    try {
      write =
          encode.apply(
              new Edits<>(table, held, options), edit -> commitIfCurrent(edit, held, request));
    } catch (TableException misfit) {
      requireCurrent(held);
      throw misfit;
    }
    return new SmallWrite(
        new HeldTerms(write.terms()), write.rows(), write.distinctBy(), write.commit());
  }

  private Outcome commitIfCurrent(Edit edit, EntityCodec<T> held, WriteRequest request) {
    try (edit) {
      if (edit.turn() != Turn.TO_COMMIT) {
        requireCurrent(held);
        return edit.commit(delta, request);
      }
      // An append reads no rows, so the look at the log can wait until its file is on the way.
      AtomicBoolean hasLooked = new AtomicBoolean();
      Runnable look =
          () -> {
            if (!hasLooked.getAndSet(true)) {
              requireCurrent(held);
            }
          };
      try {
        return edit.then(look).commit(delta, request);
      } catch (TableException e) {
        // Until then it may have met a rule that the table no longer has.
        throw hasLooked.get() ? e : new SchemaChanged();
      }
    }
  }

  private void requireCurrent(EntityCodec<T> held) {
    if (!table.forWriting().columns().equals(held.columns())) {
      throw new SchemaChanged();
    }
  }

  private SmallWrite smallStore(
      Edits<T> edits,
      Store store,
      List<T> entities,
      Author author,
      Function<Edit, Outcome> commit) {
    Batch rows = edits.encode(entities);
    return new SmallWrite(
        new StoreTerms(store, table.binding(), rows.schema(), author),
        rows,
        store == Store.APPEND ? StructType.EMPTY : edits.key(),
        shares -> {
          Cursor<Batch> all = Cursor.over(List.of(Batch.concat(rows.schema(), shares)));
          Outcome outcome = commit.apply(edits.storeRows(store, all));
          return Collections.nCopies(shares.size(), outcome);
        });
  }

  private SmallWrite smallDelete(
      Edits<T> edits, List<?> ids, Author author, Function<Edit, Outcome> commit) {
    Batch keys = edits.encodeKeys(ids);
    return new SmallWrite(
        new DeleteTerms(table.binding(), keys.schema(), author),
        keys,
        keys.schema(),
        shares -> {
          List<Batch> found = new ArrayList<>();
          Outcome outcome =
              commit.apply(edits.deleteKeys(Batch.concat(keys.schema(), shares), found));
          KeyIndex deleted = new KeyIndex(Batch.concat(keys.schema(), found));
          Outcome unchanged = new Outcome(outcome.snapshot(), outcome.info(), false, 0);
          return shares.stream()
              .map(share -> deleted.present(share).length > 0 ? outcome : unchanged)
              .toList();
        });
  }
}

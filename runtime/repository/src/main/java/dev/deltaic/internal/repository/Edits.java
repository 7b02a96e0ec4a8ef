package dev.deltaic.internal.repository;

import dev.deltaic.Condition;
import dev.deltaic.internal.binding.EntityCodec;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.commit.Operation;
import dev.deltaic.internal.table.commit.Tally;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.commit.Turn;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.expression.Expressions;
import dev.deltaic.internal.table.operation.Append;
import dev.deltaic.internal.table.operation.Clauses;
import dev.deltaic.internal.table.operation.RowChange;
import dev.deltaic.internal.table.operation.StandardClauses;
import dev.deltaic.internal.table.scan.KeyIndex;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.write.StagedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Each write of entities, put in the engine's terms. */
final class Edits<T> {
  private static final List<String> NONE = List.of();
  private static final List<String> UPDATE = List.of("update");
  private static final List<String> INSERT = List.of("insert");

  private final EntityTable<T> table;
  private final TableFiles files;
  private final EntityCodec<T> codec;
  private final StructType columns;
  private final StructType key;
  private final Encoder<T> encoder;
  private final Stamps stamps;

  Edits(EntityTable<T> table, EntityCodec<T> codec, WriteOptions options) {
    this.table = table;
    this.files = table.named().delta().files();
    this.codec = codec;
    this.columns = codec.columns();
    this.key = codec.keyColumns();
    this.encoder = new Encoder<>(table, codec, options.groups());
    this.stamps = new Stamps(table.model(), codec, files.engine().clock());
  }

  StructType key() {
    return key;
  }

  Batch encode(List<T> entities) {
    return encoder.encode(entities, 0);
  }

  Batch encodeKeys(List<?> ids) {
    return codec.encodeKeys(ids);
  }

  Edit store(Store store, Iterable<? extends T> entities) {
    boolean staysWhole = store == Store.APPEND && table.model().partitionColumns().isEmpty();
    return storeRows(
        store, staysWhole ? encoder.encodeForFile(entities) : encoder.encode(entities));
  }

  Edit storeRows(Store store, Cursor<Batch> rows) {
    return switch (store) {
      case APPEND -> appendRows(rows);
      case INSERT -> byKey(rows, StandardClauses.insert(columns, key), Edits::appendOperation);
      case UPDATE -> byKey(rows, StandardClauses.update(columns, key), tx -> mergeOperation(NONE));
      case UPSERT ->
          byKey(rows, StandardClauses.upsert(columns, key), tx -> mergeOperation(INSERT));
    };
  }

  Edit overwrite(Iterable<? extends T> entities) {
    Edit add = store(key.size() == 0 ? Store.APPEND : Store.INSERT, entities);
    return edit(
        add.turn(),
        tx -> Operation.overwrite(tx.metadata().partitionColumns()),
        tx -> {
          tx.dependOn(Expressions.TRUE);
          tx.remove(tx.files());
          return add.steps().apply(tx);
        },
        add::close);
  }

  Edit replaceWhere(Condition<T> condition, Iterable<? extends T> entities) {
    Expression filter = Filter.toExpression(condition, codec);
    Clauses insert = stamps.around(StandardClauses.insert(columns, key), false);
    StagedRows source = StagedRows.stage(files, columns, encoder.encode(entities));
    return edit(
        Turn.AT_ONCE,
        tx -> Operation.replaceWhere(tx.metadata().partitionColumns(), filter.sql()),
        tx -> {
          Tally tally = new RowChange(tx, StandardClauses.DELETE_ALL).where(filter);
          tally.addRows(new RowChange(tx, insert).requiring(filter).merge(source));
          return tally;
        },
        source::close);
  }

  Edit deleteIds(List<?> ids) {
    return deleteKeys(encodeKeys(ids), new ArrayList<>());
  }

  /** Deletes by key, and leaves in {@code found} the keys that the last attempt found stored. */
  Edit deleteKeys(Batch keys, List<Batch> found) {
    StagedRows source = StagedRows.stage(files, key, Cursor.over(List.of(keys)));
    return edit(
        Turn.AT_ONCE,
        tx -> Operation.delete(KeyIndex.filter(keys).sql()),
        tx -> {
          found.clear();
          return new RowChange(tx, StandardClauses.deleteMatched(found::add)).merge(source);
        },
        source::close);
  }

  Edit deleteWhere(Condition<T> condition) {
    Expression filter = Filter.toExpression(condition, codec);
    return edit(
        Turn.AT_ONCE,
        tx -> Operation.delete(filter.sql()),
        tx -> new RowChange(tx, StandardClauses.DELETE_ALL).where(filter),
        () -> {});
  }

  Edit updateWhere(Condition<T> condition, UnaryOperator<T> change) {
    Expression filter = Filter.toExpression(condition, codec);
    MergeRules<T> rules = MergeRules.<T>none().bySource(null, change);
    return edit(
        Turn.AFTER_CONFLICT,
        tx -> Operation.update(filter.sql()),
        tx -> new RowChange(tx, clausesOf(rules)).where(filter),
        () -> {});
  }

  Edit merge(Iterable<? extends T> entities, MergeRules<T> rules) {
    StagedRows source = StagedRows.stage(files, columns, encoder.encodeUnchecked(entities));
    return edit(
        Turn.AFTER_CONFLICT,
        tx -> rules.describe(key.names()),
        tx -> new RowChange(tx, clausesOf(rules)).merge(source),
        source::close);
  }

  private Edit appendRows(Cursor<Batch> rows) {
    Append append = new Append(columns, rows.map(stamps::inserted));
    return edit(Turn.TO_COMMIT, Edits::appendOperation, append::addTo, append::close);
  }

  private Edit byKey(
      Cursor<Batch> rows, Clauses clauses, Function<Transaction, Operation> operation) {
    StagedRows source = StagedRows.stage(files, columns, rows);
    return edit(
        Turn.AT_ONCE,
        operation,
        tx -> new RowChange(tx, stamps.around(clauses, true)).merge(source),
        source::close);
  }

  /** Where the user's functions have seen the stored entity, its version needs no check. */
  private Clauses clausesOf(MergeRules<T> rules) {
    return stamps.around(new EntityClauses<>(rules, codec, encoder, stamps), false);
  }

  private Operation mergeOperation(List<String> notMatched) {
    return Operation.merge(key.names(), UPDATE, notMatched, NONE);
  }

  private Edit edit(
      Turn turn,
      Function<Transaction, Operation> operation,
      Function<Transaction, Tally> steps,
      Runnable release) {
    return new Edit(
        turn,
        operation,
        tx -> {
          table.addNewColumns(tx);
          return steps.apply(tx);
        },
        release);
  }

  private static Operation appendOperation(Transaction tx) {
    return Operation.append(tx.metadata().partitionColumns());
  }
}

package dev.deltaic.internal.repository;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_VERSION;

import dev.deltaic.Change;
import dev.deltaic.ChangeSource;
import dev.deltaic.Follower;
import dev.deltaic.Position;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.base.Workers;
import dev.deltaic.internal.table.changes.ChangeBatch;
import dev.deltaic.internal.table.changes.ChangeFeed;
import dev.deltaic.internal.table.changes.Diff;
import dev.deltaic.internal.table.changes.Lens;
import dev.deltaic.internal.table.changes.Revisions;
import dev.deltaic.internal.table.expression.Expression;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.KeyIndex;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.StructType;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes of a table, as entities or as maps.
 *
 * @param latest empty if the table has yet to be created
 * @param current the shape of the latest version, which must fit as for any other read
 * @param past the shape of an earlier one
 */
record TableChanges<R>(
    NamedTable table,
    Supplier<Optional<Snapshot>> latest,
    Function<Snapshot, ChangeShape<R>> current,
    Function<Snapshot, ChangeShape<R>> past)
    implements ChangeSource<R> {

  static <T> TableChanges<T> of(EntityTable<T> entities) {
    NamedTable table = entities.named();
    return new TableChanges<>(
        table,
        entities::latestSnapshot,
        now -> ChangeShape.of(entities.current(now.version(), table.delta().scan(now))),
        then -> ChangeShape.of(entities.past(then)));
  }

  static TableChanges<Map<String, @Nullable Object>> untyped(NamedTable table, List<String> key) {
    Function<Snapshot, ChangeShape<Map<String, @Nullable Object>>> shape =
        snapshot -> {
          Scan scan = table.delta().scan(snapshot);
          StructType keyColumns = scan.select(key).columns();
          keyColumns.fields().forEach(TableChanges::requireScalar);
          return new ChangeShape<>(
              new Lens(scan.table(), snapshot.metadata(), scan.columns(), keyColumns),
              AnyView::toMaps);
        };
    return new TableChanges<>(table, () -> Optional.of(table.delta().latest()), shape, shape);
  }

  private static void requireScalar(Field column) {
    DataType type = column.type();
    if (!type.isScalar()) {
      throw INVALID_REQUEST.error(
          "The column '%s' is %s, which cannot be part of a key.".formatted(column.name(), type));
    }
  }

  /** The life of one entity, from a version or else from as far back as the log reaches. */
  static <T> List<Change<T>> revisions(EntityTable<T> entities, Object id, OptionalLong from) {
    List<?> ids = KeyedEntityView.listOf(Collections.singletonList(id));
    TableChanges<T> changes = of(entities);
    return changes.table.stream(
            () -> {
              Reading<T> now = entities.latest();
              Expression filter = KeyIndex.filter(now.codec().encodeKeys(ids));
              long first = from.orElseGet(changes::firstComparable);
              if (first == now.version() + 1) {
                return Cursor.over(List.of());
              }
              ChangeShape<T> shape = ChangeShape.of(now);
              return Revisions.of(changes.log(), shape.lens(), filter, first, now.version())
                  .map(shape::changes);
            })
        .toList();
  }

  private long firstComparable() {
    long earliest = log().earliest();
    return earliest <= 0 ? 0 : earliest + 1;
  }

  @Override
  public Stream<Change<R>> changes(long fromVersion, long toVersion) {
    requireOrder(fromVersion <= toVersion, fromVersion, toVersion);
    return table.stream(() -> feed(fromVersion, log().at(toVersion), past));
  }

  @Override
  public Stream<Change<R>> changes(long fromVersion) {
    return table.stream(() -> since(() -> fromVersion));
  }

  @Override
  public Stream<Change<R>> changes(Instant from, Instant to) {
    requireOrder(!from.isAfter(to), from, to);
    return table.stream(
        () ->
            at(to).isEmpty() && latest.get().map(now -> firstComparable() == 0).orElse(true)
                ? Cursor.over(List.of()) // The table did not exist yet.
                : feed(firstVersionFrom(from), table.delta().at(to), past));
  }

  @Override
  public Stream<Change<R>> changes(Instant from) {
    return table.stream(() -> since(() -> firstVersionFrom(from)));
  }

  private static void requireOrder(boolean isInOrder, Object from, Object to) {
    if (!isInOrder) {
      throw new IllegalArgumentException("The range starts at %s, after %s.".formatted(from, to));
    }
  }

  private Cursor<List<Change<R>>> since(LongSupplier start) {
    long from = start.getAsLong();
    Snapshot end = latest.get().orElse(null);
    if (end == null && from == 0) {
      return Cursor.over(List.of());
    }
    return feed(from, end != null ? end : log().at(from), current);
  }

  private Cursor<List<Change<R>>> feed(
      long from, Snapshot end, Function<Snapshot, ChangeShape<R>> shapes) {
    if (from == end.version() + 1) {
      return Cursor.over(List.of());
    }
    ChangeShape<R> shape = shapes.apply(end);
    return decoded(new ChangeFeed(log(), shape.lens()).changes(from, end.version()), shape);
  }

  /** Before all known commits it is 0, so that a log which lost its start is refused. */
  private long firstVersionFrom(Instant time) {
    OptionalLong before = time.equals(Instant.MIN) ? OptionalLong.empty() : at(time.minusNanos(1));
    return before.isPresent() ? before.getAsLong() + 1 : at(time).orElse(0);
  }

  private OptionalLong at(Instant time) {
    try {
      return OptionalLong.of(log().versionAt(time));
    } catch (TableException e) {
      if (e.kind() != NO_SUCH_VERSION) {
        throw e;
      }
      return OptionalLong.empty();
    }
  }

  @Override
  public Stream<Change<R>> diff(long fromVersion, long toVersion) {
    return table.stream(
        () -> {
          Snapshot from = log().at(fromVersion);
          Snapshot to = log().at(toVersion);
          ChangeShape<R> shape = past.apply(fromVersion > toVersion ? from : to);
          return decoded(Diff.between(shape.lens(), from, to), shape);
        });
  }

  private Cursor<List<Change<R>>> decoded(Cursor<ChangeBatch> batches, ChangeShape<R> shape) {
    Workers workers = table.engine().workers();
    return workers.map(batches, workers.parallelism() + 1, shape::changes);
  }

  @Override
  public Follower<R> followAppends(Position start) {
    return new TableFollower<>(this, TableFollower.Mode.APPENDS, ChangeShape::newRows, start);
  }

  @Override
  public Follower<R> followAppendsSkippingChanges(Position start) {
    return new TableFollower<>(this, TableFollower.Mode.ONLY_APPENDS, ChangeShape::newRows, start);
  }

  @Override
  public Follower<Change<R>> followChanges(Position start) {
    return new TableFollower<>(this, TableFollower.Mode.CHANGES, ChangeShape::changes, start);
  }

  DeltaLog log() {
    return table.delta().log();
  }
}

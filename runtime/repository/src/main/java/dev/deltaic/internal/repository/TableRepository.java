package dev.deltaic.internal.repository;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.deltaic.Change;
import dev.deltaic.Commit;
import dev.deltaic.Condition;
import dev.deltaic.Delivery;
import dev.deltaic.EventRepository;
import dev.deltaic.Follower;
import dev.deltaic.Lakehouse;
import dev.deltaic.Maintenance;
import dev.deltaic.Position;
import dev.deltaic.Schema;
import dev.deltaic.View;
import dev.deltaic.internal.binding.Binding;
import dev.deltaic.internal.table.action.SetTransaction;
import dev.deltaic.internal.table.commit.WriteRequest;
import dev.deltaic.internal.table.log.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The base of a generated repository whose entity has no key. */
public class TableRepository<T> extends EntityView<T> implements EventRepository<T> {
  final WriteOptions options;

  protected TableRepository(Lakehouse lake, Binding<T> binding) {
    this(new EntityTable<>(lake, binding), WriteOptions.DEFAULT);
  }

  /** For a generated repository, which takes over what a {@code with} method returned. */
  protected TableRepository(EventRepository<T> configured) {
    super(configured);
    this.options = ((TableRepository<T>) configured).options;
  }

  TableRepository(EntityTable<T> table, WriteOptions options) {
    super(Pager.ofLatest(table, table::latest));
    this.options = options;
  }

  @Override
  public Commit append(T entity) {
    return appendAll(singletonList(entity));
  }

  @Override
  public Commit appendAll(Iterable<? extends T> entities) {
    return rowWrites().store(Store.APPEND, entities);
  }

  @Override
  public Commit appendAll(Stream<? extends T> entities) {
    return appendAll(once(entities));
  }

  @Override
  public Commit overwrite(Iterable<? extends T> entities) {
    return commit(edits -> edits.overwrite(entities));
  }

  @Override
  public Commit overwrite(Stream<? extends T> entities) {
    return overwrite(once(entities));
  }

  @Override
  public Commit replaceWhere(Condition<T> condition, Iterable<? extends T> entities) {
    return commit(edits -> edits.replaceWhere(condition, entities));
  }

  @Override
  public Commit replaceWhere(Condition<T> condition, Stream<? extends T> entities) {
    return replaceWhere(condition, once(entities));
  }

  @Override
  public Commit updateWhere(Condition<T> condition, UnaryOperator<T> change) {
    return commit(edits -> edits.updateWhere(condition, requireNonNull(change)));
  }

  @Override
  public Commit deleteWhere(Condition<T> condition) {
    return commit(edits -> edits.deleteWhere(condition));
  }

  @Override
  public View<T> asOfVersion(long version) {
    return new EntityView<>(table, pinned(version));
  }

  @Override
  public View<T> asOfTimestamp(Instant time) {
    return new EntityView<>(table, pinned(time));
  }

  @Override
  public List<Commit> history() {
    return history(Integer.MAX_VALUE);
  }

  @Override
  public List<Commit> history(int limit) {
    List<Commit> commits = table.named().history(limit);
    if (commits.isEmpty()) {
      table.named().call(table::latestSnapshot); // An external table must exist.
    }
    return commits;
  }

  @Override
  public Commit restore(long version) {
    return table.named().commit(delta -> delta.restore(options.requestForExisting(table), version));
  }

  @Override
  public Commit restore(Instant time) {
    return table.named().commit(delta -> delta.restore(options.requestForExisting(table), time));
  }

  @Override
  public Maintenance<T> maintenance() {
    return new TableMaintenance<>(table, options);
  }

  @Override
  public Schema<T> schema() {
    return new TableSchema<>(table, options);
  }

  @Override
  public EventRepository<T> withUser(String user) {
    return new TableRepository<>(table, options.withUser(user));
  }

  @Override
  public EventRepository<T> withMessage(String message) {
    return new TableRepository<>(table, options.withMessage(message));
  }

  @Override
  public EventRepository<T> withGroups(Class<?>... groups) {
    return new TableRepository<>(table, options.withGroups(groups));
  }

  @Override
  public EventRepository<T> idempotent(String application, long sequence) {
    return new TableRepository<>(table, options.idempotent(application, sequence));
  }

  @Override
  public EventRepository<T> idempotent(String application, Delivery<?> delivery) {
    return new TableRepository<>(table, recording(application, delivery));
  }

  final WriteOptions recording(String application, Delivery<?> delivery) {
    return table.named().call(() -> options.idempotent(application, delivery));
  }

  @Override
  public OptionalLong lastSequence(String application) {
    Optional<Snapshot> latest = table.named().call(table::latestSnapshot);
    SetTransaction last = latest.map(now -> now.transactions().get(application)).orElse(null);
    return last == null ? OptionalLong.empty() : OptionalLong.of(last.version());
  }

  @Override
  public Optional<Position> lastPosition(String application) {
    Optional<Snapshot> latest = table.named().call(table::latestSnapshot);
    return latest.flatMap(now -> Bookmark.recorded(application, now));
  }

  @Override
  public Stream<Change<T>> changes(long fromVersion, long toVersion) {
    return TableChanges.of(table).changes(fromVersion, toVersion);
  }

  @Override
  public Stream<Change<T>> changes(long fromVersion) {
    return TableChanges.of(table).changes(fromVersion);
  }

  @Override
  public Stream<Change<T>> changes(Instant from, Instant to) {
    return TableChanges.of(table).changes(from, to);
  }

  @Override
  public Stream<Change<T>> changes(Instant from) {
    return TableChanges.of(table).changes(from);
  }

  @Override
  public Stream<Change<T>> diff(long fromVersion, long toVersion) {
    return TableChanges.of(table).diff(fromVersion, toVersion);
  }

  @Override
  public Follower<T> followAppends(Position start) {
    return TableChanges.of(table).followAppends(start);
  }

  @Override
  public Follower<T> followAppendsSkippingChanges(Position start) {
    return TableChanges.of(table).followAppendsSkippingChanges(start);
  }

  @Override
  public Follower<Change<T>> followChanges(Position start) {
    return TableChanges.of(table).followChanges(start);
  }

  final RowWrites<T> rowWrites() {
    return new RowWrites<>(table, options);
  }

  final Commit commit(Function<Edits<T>, Edit> choose) {
    return table
        .named()
        .commit(
            delta -> {
              WriteRequest request = options.requestFor(table);
              return choose
                  .apply(new Edits<>(table, table.forWriting(), options))
                  .commit(delta, request);
            });
  }

  final Supplier<Reading<T>> pinned(long version) {
    return pinned(() -> table.named().delta().log().at(version));
  }

  final Supplier<Reading<T>> pinned(Instant time) {
    return pinned(() -> table.named().delta().at(time));
  }

  private Supplier<Reading<T>> pinned(Supplier<Snapshot> find) {
    Reading<T> reading = table.named().call(() -> table.past(find.get()));
    return () -> reading;
  }

  /** A stream as something that can be iterated, though only once. */
  @SuppressWarnings("StreamToIterable")
  static <E> Iterable<E> once(Stream<E> stream) {
    return stream::iterator;
  }
}

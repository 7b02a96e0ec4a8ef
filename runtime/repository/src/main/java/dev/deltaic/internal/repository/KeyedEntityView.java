package dev.deltaic.internal.repository;

import dev.deltaic.KeyedView;
import dev.deltaic.internal.binding.EntityCodec;
import dev.deltaic.internal.table.scan.KeyIndex;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.vector.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Reads by key. */
public class KeyedEntityView<T, K> extends EntityView<T> implements KeyedView<T, K> {
  protected KeyedEntityView(KeyedView<T, K> source) {
    super(source);
  }

  KeyedEntityView(EntityTable<T> table, Supplier<Reading<T>> state) {
    super(table, state);
  }

  KeyedEntityView(Pager<T> pager) {
    super(pager);
  }

  @Override
  public Optional<T> findById(K id) {
    List<T> found = findAllById(Collections.singletonList(id));
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  @Override
  public List<T> findAllById(Iterable<? extends K> ids) {
    List<?> keys = listOf(ids);
    return table.named().call(() -> find(state.get(), keys));
  }

  @Override
  public boolean existsById(K id) {
    List<?> keys = listOf(Collections.singletonList(id));
    return table
        .named()
        .call(
            () -> {
              Reading<T> reading = state.get();
              Batch key = reading.codec().encodeKeys(keys);
              return reading.scan().where(KeyIndex.filter(key)).count() > 0;
            });
  }

  static List<?> listOf(Iterable<?> ids) {
    return StreamSupport.stream(ids.spliterator(), false)
        .map(id -> Objects.requireNonNull(id, "A key cannot be null."))
        .toList();
  }

  private List<T> find(Reading<T> reading, List<?> ids) {
    EntityCodec<T> codec = reading.codec();
    Batch keys = codec.encodeKeys(ids);
    KeyIndex index = new KeyIndex(keys);
    Scan scan = reading.scan().where(index.filter()).select(codec.columns());
    List<@Nullable T> inOrder = new ArrayList<>(Collections.nCopies(ids.size(), null));
    scan.map(rows -> new Found<>(rows.batch(), index, codec))
        .drain(
            found -> {
              for (int i = 0; i < found.places.length; i++) {
                if (inOrder.set(found.places[i], found.entities.get(i)) != null) {
                  throw KeyIndex.storedTwice(keys, keys.schema(), found.places[i]);
                }
              }
            });
    return inOrder.stream().filter(Objects::nonNull).toList();
  }

  /** The wanted entities of a batch, and the place of each among the keys. */
  private static final class Found<T> {
    final int[] places;
    final List<T> entities;

    Found(Batch candidates, KeyIndex index, EntityCodec<T> codec) {
      int[] all = index.find(candidates);
      int[] wanted = Selection.where(all.length, row -> all[row] >= 0);
      this.places = Selection.pick(all, wanted);
      this.entities =
          codec.decode(wanted.length == all.length ? candidates : candidates.take(wanted));
    }
  }
}

package dev.deltaic.internal.repository;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_VALUE;

import dev.deltaic.internal.binding.EntityCodec;
import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.validation.EntityValidator;
import dev.deltaic.internal.validation.Violation;
import dev.deltaic.internal.validation.Violations;
import jakarta.validation.ConstraintViolationException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way from entities to rows that can be stored, which leads through Bean Validation. */
final class Encoder<T> {
  private static final int MAX_ROWS = 4096;
  private static final int FIRST_ROWS = 16;
  private static final long BATCH_BYTES = 2 << 20;

  private record Chunk<T>(List<T> entities, long firstPosition) {}

  private record Checked(@Nullable Batch rows, List<Violation> violations) {}

  private final EntityTable<T> table;
  private final EntityCodec<T> codec;
  private final List<Class<?>> groups;

  Encoder(EntityTable<T> table, EntityCodec<T> codec, List<Class<?>> groups) {
    this.table = table;
    this.codec = codec;
    this.groups = groups;
  }

  /** Validates and encodes some entities on this thread. */
  Batch encode(List<T> entities, long firstPosition) {
    Checked checked = check(new Chunk<>(entities, firstPosition), true);
    if (checked.rows == null) {
      throw refusal(checked.violations);
    }
    return checked.rows;
  }

  /** Validates and encodes any number of entities on the workers, as they are pulled. */
  Cursor<Batch> encode(Iterable<? extends T> entities) {
    return new Incoming(entities, chunk -> check(chunk, true));
  }

  /** As {@link #encode(Iterable)}, for batches that go into a file as they are. */
  Cursor<Batch> encodeForFile(Iterable<? extends T> entities) {
    return new Incoming(
        entities,
        chunk -> {
          Checked checked = check(chunk, true);
          // A collection's first chunks may be huge, and many wait at once.
          if (checked.rows != null && checked.rows.bytes() <= 2 * BATCH_BYTES) {
            checked.rows.asStruct().spellAhead();
          }
          return checked;
        });
  }

  /** Encodes entities that are only looked at. What is stored of them is validated later. */
  Cursor<Batch> encodeUnchecked(Iterable<? extends T> entities) {
    return new Incoming(entities, chunk -> check(chunk, false));
  }

  private Checked check(Chunk<T> chunk, boolean validate) {
    int absent = chunk.entities.indexOf(null);
    if (absent >= 0) {
      throw INVALID_VALUE.error(
          "The entity at position %s is null. Nothing was committed."
              .formatted(chunk.firstPosition + absent));
    }
    List<Violation> violations = List.of();
    if (validate) {
      EntityValidator<T> validator =
          table.named().lake().validators().forType(table.binding().type(), groups);
      violations = validator.check(chunk.entities, chunk.firstPosition, Violations.MAX);
    }
    return new Checked(violations.isEmpty() ? codec.encode(chunk.entities) : null, violations);
  }

  private ConstraintViolationException refusal(List<Violation> violations) {
    boolean hasKey = !table.model().keyColumns().isEmpty();
    return Violations.exception(
        table.named().name(),
        violations,
        entity ->
            Optional.ofNullable(hasKey ? codec.keyOf(table.binding().type().cast(entity)) : null));
  }

  private final class Incoming implements Cursor<Batch> {
    private final Iterator<? extends T> entities;
    private final Cursor<Checked> results;
    private final boolean mayBeRefilled;
    private @Nullable T previous;
    private long position;

    /** A stream's entities may be huge, so its chunks start small and then follow their size. */
    private volatile int chunkRows;

    Incoming(Iterable<? extends T> source, Function<Chunk<T>, Checked> step) {
      boolean inMemory = source instanceof Collection;
      this.entities = source.iterator();
      this.mayBeRefilled = !inMemory && !table.binding().type().isRecord();
      this.chunkRows = inMemory ? MAX_ROWS : FIRST_ROWS;
      this.results =
          table
              .named()
              .engine()
              .workers()
              .<Chunk<T>, Checked>map(this::nextChunk, chunk -> sized(step.apply(chunk)));
    }

    private @Nullable Chunk<T> nextChunk() {
      List<T> chunk = new ArrayList<>();
      for (int wanted = chunkRows; chunk.size() < wanted && entities.hasNext(); ) {
        chunk.add(mayBeRefilled ? distinct(entities.next()) : entities.next());
      }
      position += chunk.size();
      return chunk.isEmpty() ? null : new Chunk<>(chunk, position - chunk.size());
    }

    /** Entities are read a chunk at a time, by when a refilled one has lost its earlier values. */
    @SuppressWarnings("ReferenceEquality")
    private T distinct(T entity) {
      if (entity != null && entity == previous) {
        throw INVALID_VALUE.error(
            "The stream gave one object twice in a row. Entities are read some time after they are"
                + " given, so make a new one for each row. Nothing was committed.");
      }
      previous = entity;
      return entity;
    }

    private Checked sized(Checked checked) {
      if (checked.rows != null) {
        long fitting = BATCH_BYTES * checked.rows.size() / Math.max(1, checked.rows.bytes());
        chunkRows = (int) Math.max(1, Math.min(MAX_ROWS, fitting));
      }
      return checked;
    }

    @Override
    public @Nullable Batch next() {
      Checked checked = results.next();
      if (checked == null || checked.rows != null) {
        return checked == null ? null : checked.rows;
      }
      List<Violation> violations = new ArrayList<>();
      while (checked != null) {
        violations.addAll(checked.violations);
        checked = violations.size() < Violations.MAX ? results.next() : null;
      }
      throw refusal(violations);
    }

    @Override
    public void close() {
      results.close();
    }
  }
}

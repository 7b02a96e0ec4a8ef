package dev.deltaic.internal.binding;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.base.TableException.Kind.SCHEMA_MISMATCH;

import dev.deltaic.internal.mapping.Projections;
import dev.deltaic.internal.mapping.ValueMapping.Composite;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.schema.StructType;
import java.util.List;

/** Builds records from some of an entity's properties. */
public final class Projector<P> {
  private final Binding<?> entity;
  private final Class<P> type;
  private final Composite mapping;

  public Projector(Binding<?> entity, Class<P> type) {
    this.entity = entity;
    this.type = type;
    if (!type.isRecord()) {
      throw refuse("it is not a record. Make it one.");
    }
    mapping =
        Projections.narrow(
            entity.model().mapping().row(), new ReflectedClass(type).asType(), this::refuse);
  }

  public Decoder<P> decoder(StructType tableSchema) {
    Differences differences = new Differences(entity.model().external());
    CompositeCodec row =
        new SchemaMatcher(entity, differences).struct(mapping, tableSchema, List.of());
    if (!differences.readProblems.isEmpty()) {
      throw SCHEMA_MISMATCH.error(String.join("\n", differences.readProblems));
    }
    return new Decoder<>(row.type(), batch -> row.readAll(batch, index -> type.getSimpleName()));
  }

  private TableException refuse(String reason) {
    return INVALID_REQUEST.error("Cannot select %s: %s".formatted(type.getSimpleName(), reason));
  }
}

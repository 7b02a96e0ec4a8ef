package dev.deltaic.internal.repository;

import static dev.deltaic.internal.table.base.TableException.Kind.SCHEMA_MISMATCH;

import dev.deltaic.Lakehouse;
import dev.deltaic.internal.binding.Binding;
import dev.deltaic.internal.binding.EntityCodec;
import dev.deltaic.internal.binding.EntityModel;
import dev.deltaic.internal.binding.Evolution;
import dev.deltaic.internal.table.Table;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.PresentNames;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.alter.Alteration;
import dev.deltaic.internal.table.alter.Step;
import dev.deltaic.internal.table.base.Lazy;
import dev.deltaic.internal.table.commit.Creation;
import dev.deltaic.internal.table.commit.Transaction;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entity class and its table: the table to create, and whether the two fit. */
final class EntityTable<T> {
  private record Bound<T>(Metadata metadata, EntityCodec<T> codec) {}

  private final NamedTable named;
  private final Binding<T> binding;
  private final Lazy<Creation> creation = new Lazy<>(this::define);
  private volatile @Nullable Bound<T> last;
  private volatile @Nullable EntityCodec<T> readable;
  private volatile @Nullable EntityCodec<T> writable;

  EntityTable(Lakehouse lake, Binding<T> binding) {
    // Not a cast of the lakehouse, for which a container may have put a proxy.
    this.named = NamedTable.behind(lake.table(binding.model().tableName()));
    this.binding = binding;
    named.noteEntity(binding.model().external());
  }

  NamedTable named() {
    return named;
  }

  Binding<T> binding() {
    return binding;
  }

  EntityModel model() {
    return binding.model();
  }

  /** The table that a first write creates. */
  Creation creation() {
    return creation.get();
  }

  private Creation define() {
    EntityModel model = model();
    Map<String, String> properties = new LinkedHashMap<>();
    if (model.deletionVectors()) {
      properties.put(TableProperty.ENABLE_DELETION_VECTORS.key(), "true");
    }
    if (model.changeFeed()) {
      properties.put(TableProperty.ENABLE_CHANGE_DATA_FEED.key(), "true");
    }
    properties.putAll(model.properties());
    return Alteration.creation(
        EntityCodec.schemaOf(binding), model.partitionColumns(), properties, named.engine().zone());
  }

  /** The latest snapshot. A table of our own has none before its first write. */
  Optional<Snapshot> latestSnapshot() {
    Table delta = named.delta();
    return model().external() ? Optional.of(delta.latest()) : delta.log().latest();
  }

  Reading<T> latest() {
    Snapshot snapshot = latestSnapshot().orElse(null);
    if (snapshot == null) {
      Layout planned = Layout.of(creation().metadata(0));
      return current(-1, new Scan(named.delta().files(), planned, List.of()));
    }
    return current(snapshot.version(), named.delta().scan(snapshot));
  }

  /** A reading of today's schema, which must have all of the entity's columns. */
  Reading<T> current(long version, Scan scan) {
    Metadata metadata = scan.layout().metadata();
    EntityCodec<T> codec = codec(metadata);
    if (!codec.equals(readable)) {
      // Columns that the next write will add are not missed.
      Metadata merged = merged(metadata);
      EntityCodec<T> whole =
          merged.equals(metadata) ? codec : EntityCodec.of(binding, merged.schema());
      requireFit(whole.missingColumns(), codec.readProblems());
      readable = codec;
    }
    return new Reading<>(version, scan, codec);
  }

  /** A reading of an old schema, in which a column that did not exist yet is null. */
  Reading<T> past(Snapshot snapshot) {
    Metadata metadata = namedForEntity(snapshot.metadata());
    EntityCodec<T> codec = codec(metadata);
    requireFit(List.of(), codec.readProblems());
    return new Reading<>(snapshot.version(), named.delta().scan(snapshot, metadata), codec);
  }

  /** Follows renames that the entity does not mention, so that such columns do not read as null. */
  private Metadata namedForEntity(Metadata then) {
    if (codec(then).missingColumns().isEmpty()) {
      return then;
    }
    Metadata now = latestMetadata();
    Metadata renamed =
        now.id().equals(then.id()) ? PresentNames.KEEPING_DROPPED.of(then, now) : then;
    return additions(renamed).size() < additions(then).size() ? renamed : then;
  }

  /** The latest metadata, or that with which the table will be created. */
  Metadata latestMetadata() {
    return latestSnapshot().map(Snapshot::metadata).orElseGet(() -> creation().metadata(0));
  }

  EntityCodec<T> forWriting() {
    Optional<Snapshot> latest = named.delta().log().latestToWrite();
    if (latest.isEmpty() && model().external()) {
      throw named.delta().files().noSuchTable();
    }
    return forWriting(latest.map(Snapshot::metadata).orElseGet(() -> creation().metadata(0)));
  }

  EntityCodec<T> forWriting(Metadata metadata) {
    EntityCodec<T> codec = codec(merged(metadata));
    List<String> problems = new ArrayList<>(codec.readProblems());
    problems.addAll(codec.writeProblems());
    problems.addAll(partitionProblems(metadata.partitionColumns()));
    requireFit(codec.missingColumns(), problems);
    writable = codec;
    return codec;
  }

  /** What {@link #forWriting} gave last, which the table may since have outgrown. */
  @Nullable EntityCodec<T> lastForWriting() {
    return writable;
  }

  /** Adds the columns that {@link #forWriting} has counted on, if there are any. */
  void addNewColumns(Transaction tx) {
    tx.setMetadata(merged(tx.metadata()));
  }

  /** The metadata with the entity's new columns, if the lakehouse merges schemas and they allow. */
  Metadata merged(Metadata metadata) {
    if (!named.lake().mergesSchema()
        || model().external()
        || codec(metadata).missingColumns().isEmpty()
        || !Evolution.of(binding, metadata.schema()).obstacles().isEmpty()) {
      return metadata;
    }
    Alteration merge = Alteration.of(metadata, additions(metadata), named.engine().zone());
    if (!merge.protocolAfter().equals(merge.protocolBefore())) {
      throw SCHEMA_MISMATCH.error(
          ("The new columns of %s need a protocol upgrade, which mergeSchema does not make. Look at"
                  + " schema().plan(), and apply it.")
              .formatted(binding.type().getName()));
    }
    return merge.after();
  }

  private List<Step> additions(Metadata metadata) {
    return Evolution.of(binding, metadata.schema()).changes().stream()
        .filter(Step.AddColumn.class::isInstance)
        .toList();
  }

  List<String> partitionProblems(List<String> partitions) {
    List<String> declared = model().partitionColumns();
    if (declared.isEmpty() || declared.toString().equalsIgnoreCase(partitions.toString())) {
      return List.of();
    }
    return List.of(
        "The table is partitioned by %s, and the entity by %s. Make @PartitionKey agree, or leave it out%s."
            .formatted(
                partitions,
                declared,
                model().external() ? "" : ", or partition anew with schema().overwrite(rows)"));
  }

  private EntityCodec<T> codec(Metadata metadata) {
    Bound<T> bound = last;
    if (bound == null || !bound.metadata.equals(metadata)) {
      bound = new Bound<>(metadata, EntityCodec.of(binding, metadata.schema()));
      last = bound;
    }
    return bound.codec;
  }

  void requireFit(List<String> missing, List<String> others) {
    if (!missing.isEmpty() || !others.isEmpty()) {
      StringBuilder message = new StringBuilder(binding.type().getName() + " does not fit it:");
      List.of(missing, others).stream()
          .flatMap(List::stream)
          .distinct()
          .forEach(problem -> message.append("\n  - ").append(problem));
      throw SCHEMA_MISMATCH.error(message.toString());
    }
  }
}

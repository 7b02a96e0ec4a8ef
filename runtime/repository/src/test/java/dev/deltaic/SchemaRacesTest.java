package dev.deltaic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaic.Builds.Ageless;
import dev.deltaic.Builds.First;
import dev.deltaic.Builds.Longer;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import dev.deltaic.storage.Interceptor;
import dev.deltaic.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Another process commits at the last moment before an alteration or a write does. */
class SchemaRacesTest extends LakeFixture {
  private static final First ANN = new First(1, "Oslo", "Ann", 30);

  private Lakehouse overtakenBy(Runnable rival) {
    AtomicBoolean raced = new AtomicBoolean();
    Interceptor overtaking =
        (call, target, proceed) -> {
          if (call == Interceptor.Call.CREATE_IF_ABSENT && !raced.getAndSet(true)) {
            rival.run();
          }
          return proceed.get();
        };
    return Lakehouse.builder()
        .mergeSchema(true)
        .storage(Storage.standard().intercepted(overtaking))
        .open(root);
  }

  @DeltaTable(name = "legs")
  record Leg(@Id int id, String start, String finish) {}

  @DeltaTable(name = "legs")
  record ReorderedLeg(@Id int id, String finish, String start) {}

  @Test
  void aWarmHandleWritesColumnsInTheOrderThatAnotherProcessHasGivenThem() {
    Repository<Leg, Integer> legs = lake.repository(Leg.class, Integer.class);
    legs.upsert(new Leg(1, "Oslo", "Rome"));
    try (Lakehouse other = Lakehouse.open(root)) {
      var reordered = other.repository(ReorderedLeg.class, Integer.class);
      reordered.schema().overwrite(List.of());

      legs.upsert(new Leg(2, "Oslo", "Rome"));
      assertThat(reordered.findAll()).containsExactly(new ReorderedLeg(2, "Rome", "Oslo"));
    }
  }

  @Test
  void aWarmHandleRefusesToWriteAColumnThatAnotherProcessHasDropped() {
    Repository<First, Integer> people = lake.repository(First.class, Integer.class);
    people.upsert(ANN);
    try (Lakehouse other = Lakehouse.open(root)) {
      other.repository(Ageless.class, Integer.class).schema().overwrite(List.of());
    }
    assertThatThrownBy(() -> people.upsert(ANN))
        .isInstanceOf(SchemaMismatchException.class)
        .hasMessageContaining("age");
  }

  @DeltaTable(name = "legs")
  record WiderLeg(@Id long id, String start, String finish) {}

  @Test
  void aWarmHandleDeletesFromTheColumnsThatAnotherProcessHasLeft() {
    Repository<Leg, Integer> legs = lake.repository(Leg.class, Integer.class);
    legs.upsert(new Leg(1, "Oslo", "Rome"));
    try (Lakehouse other = Lakehouse.open(root)) {
      var reordered = other.repository(ReorderedLeg.class, Integer.class);
      reordered.schema().overwrite(List.of(new ReorderedLeg(2, "Rome", "Oslo")));
      assertThat(legs.deleteById(2).changed()).isTrue();
      assertThat(reordered.findAll()).isEmpty();

      other.repository(WiderLeg.class, Long.class).schema().plan().apply();
      assertThatThrownBy(() -> legs.deleteById(2)).isInstanceOf(SchemaMismatchException.class);
    }
  }

  @Test
  @Timeout(60)
  void aWarmHandleDeletesWhileItsColumnsAreYetToBeMerged() {
    Repository<First, Integer> old = lake.repository(First.class, Integer.class);
    old.insert(ANN);
    old.schema().setProperty("delta.columnMapping.mode", "name");
    try (Lakehouse merging = Lakehouse.builder().mergeSchema(true).open(root)) {
      Repository<Longer, Integer> newer = merging.repository(Longer.class, Integer.class);
      assertThatThrownBy(() -> newer.update(new Longer(2, "Rome", "Bo", 40, "b@c", null)))
          .isInstanceOf(EntityNotFoundException.class);

      assertThat(newer.deleteById(1).changed()).isTrue();
    }
    assertThat(old.findAll()).isEmpty();
  }

  @Test
  void aConstraintIsCheckedAgainstRowsAddedMeanwhile() {
    items.insert(Item.of(1, 1));
    try (Lakehouse slow = overtakenBy(() -> items.append(Item.of(2, 99)))) {
      assertThatThrownBy(() -> new ItemRepository(slow).schema().addConstraint("few", "stock < 9"))
          .isInstanceOf(TableConstraintException.class);
    }
    try (Lakehouse slow = overtakenBy(() -> items.append(Item.of(3, 1)))) {
      assertThat(new ItemRepository(slow).schema().addConstraint("some", "stock > 0").version())
          .isEqualTo(4);
    }
  }

  @Test
  void aWriteIsHeldToAConstraintAddedMeanwhile() {
    items.insert(Item.of(1, 1));
    try (Lakehouse slow = overtakenBy(() -> items.schema().addConstraint("few", "stock < 9"))) {
      assertThatThrownBy(() -> new ItemRepository(slow).append(Item.of(2, 99)))
          .isInstanceOf(TableConstraintException.class);
    }
    assertThat(items.count()).isEqualTo(1);
  }

  @Test
  void featuresThatAreTurnedOnTakeInACommitThatCameFirst() throws IOException {
    items.insert(Item.of(1, 1));
    try (Lakehouse slow = overtakenBy(() -> items.append(Item.of(2, 1)))) {
      new ItemRepository(slow).schema().setProperty("delta.enableInCommitTimestamps", "true");
    }
    assertThat(items.schema().properties())
        .containsEntry("delta.inCommitTimestampEnablementVersion", "3");
    try (Lakehouse slow = overtakenBy(() -> items.append(Item.of(3, 1)))) {
      new ItemRepository(slow).schema().setProperty("delta.enableRowTracking", "true");
    }
    assertThat(Files.readAllLines(root.resolve("items/_delta_log/00000000000000000005.json")))
        .filteredOn(line -> line.contains("baseRowId"))
        .hasSize(3);
  }

  @Test
  void twoBuildsMergeTheSameColumnsAtOnce() {
    Repository<First, Integer> old = lake.repository(First.class, Integer.class);
    old.insert(ANN);
    old.schema().setProperty("delta.columnMapping.mode", "name");
    Repository<Longer, Integer> newer = lake.repository(Longer.class, Integer.class);
    Longer bo = new Longer(2, "Rome", "Bo", 40, "b@c", new Builds.Pet("Rex"));
    try (Lakehouse slow = overtakenBy(() -> newer.schema().plan().apply())) {
      slow.eventRepository(Longer.class).appendAll(Stream.of(bo));
    }
    assertThat(newer.findAll()).hasSize(2).contains(bo);
  }

  @Test
  void anOldBuildsWriteLandsAfterColumnsWereAddedUnderIt() {
    lake.eventRepository(First.class).schema().plan().apply();
    Repository<Longer, Integer> newer = lake.repository(Longer.class, Integer.class);
    try (Lakehouse slow = overtakenBy(() -> newer.schema().plan().apply())) {
      slow.repository(First.class, Integer.class).upsert(ANN);
    }
    assertThat(newer.findAll()).containsExactly(new Longer(1, "Oslo", "Ann", 30, null, null));
  }
}

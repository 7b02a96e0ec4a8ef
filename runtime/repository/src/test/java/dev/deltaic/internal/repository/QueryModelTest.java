package dev.deltaic.internal.repository;

import static java.util.Comparator.nullsFirst;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaic.Aggregate;
import dev.deltaic.Group;
import dev.deltaic.Lakehouse;
import dev.deltaic.Page;
import dev.deltaic.PageRequest;
import dev.deltaic.Query;
import dev.deltaic.QueryPlan;
import dev.deltaic.Results;
import dev.deltaic.internal.repository.SampleModel.Order;
import dev.deltaic.internal.repository.SampleModel.Property;
import dev.deltaic.internal.table.query.Ordered;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random queries, against the same questions asked of a list. */
class QueryModelTest {
  private final Random random = new Random(4);
  private final List<Sample> rows = new ArrayList<>();
  private final SampleModel model = new SampleModel(rows, random);
  private Lakehouse lake;
  private SampleRepository samples;

  @BeforeEach
  void open(@TempDir Path root) {
    lake = Lakehouse.open(root);
    samples = new SampleRepository(lake);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void conditionsHaveSqlsNullLogic() {
    fill(100, 150, 150);
    for (int i = 0; i < 300; i++) {
      SampleModel.Test test = model.test(3);
      Query<Sample> query = samples.where(test.condition());
      List<Sample> expected = rows.stream().filter(test::matches).toList();

      assertThat(sortedIds(query)).as(query.explain().filter()).isEqualTo(ids(expected));
      assertThat(query.count()).isEqualTo(expected.size());
      assertThat(query.exists()).isEqualTo(!expected.isEmpty());
    }
  }

  @Test
  void ordersLimitsAndPagesAgreeWithASortedList() {
    fill(100, 150, 150);
    for (int i = 0; i < 120; i++) {
      SampleModel.Test test = model.test(1);
      Order order = model.order(random.nextInt(4));
      Query<Sample> query = samples.where(test.condition()).orderBy(order.keys());
      List<Sample> all = query.list();
      int limit = random.nextInt(60);

      assertThat(all).isSortedAccordingTo(order.model());
      assertThat(all.stream().sorted(Comparator.comparing(Sample::id)).toList())
          .isEqualTo(rows.stream().filter(test::matches).toList());
      assertThat(query.limit(limit).list()).isEqualTo(all.stream().limit(limit).toList());
      List<Sample> paged = pages(query, 30 + limit);
      if (order.keys().isEmpty()) {
        assertThat(paged).containsExactlyInAnyOrderElementsOf(all);
      } else {
        assertThat(paged).isEqualTo(all);
      }
    }
  }

  @Test
  void groupsAgreeWithAMap() {
    fill(300, 3000, 150);
    for (int i = 0; i < 40; i++) {
      SampleModel.Test test = model.test(1);
      List<Property<?>> keys = new ArrayList<>();
      while (keys.size() < 1 + i % 3) {
        keys.add(model.property());
      }
      Property<?> other = model.property();
      Comparator<Sample> byKeys = Comparator.comparingInt(unused -> 0);
      for (Property<?> key : keys) {
        byKeys = byKeys.thenComparing(key.get(), nullsFirst(SampleModel.VALUES));
      }
      Map<Sample, List<Sample>> expected = new TreeMap<>(byKeys);
      rows.stream()
          .filter(test::matches)
          .forEach(row -> expected.computeIfAbsent(row, first -> new ArrayList<>()).add(row));

      List<Group<Sample>> groups =
          samples
              .where(test.condition())
              .groupBy(keys.stream().map(Property::attribute).toList(), aggregates(other));

      assertThat(groups).hasSize(expected.size());
      int index = 0;
      for (List<Sample> members : expected.values()) {
        Group<Sample> group = groups.get(index++);
        keys.forEach(
            key -> assertSame(group.get(key.attribute()), key.get().apply(members.get(0))));
        assertFigures(group, members, other);
      }
    }
  }

  @Test
  void skippingNeverChangesAResult() {
    fill(45_000, 3000, 300);
    Map<Long, Sample> byId = rows.stream().collect(Collectors.toMap(Sample::id, row -> row));
    long filesSkipped = 0;
    long pagesSkipped = 0;
    for (int i = 0; i < 100; i++) {
      SampleModel.Test test = model.test(2);
      Order order = model.order(1 + i % 2);
      Query<Sample> query = samples.where(test.condition());
      List<Sample> expected = rows.stream().filter(test::matches).toList();
      QueryPlan plan = query.select(Sample_.id).explain();
      filesSkipped += plan.files().skipped();
      pagesSkipped += plan.pages().skipped();

      assertThat(query.count()).isEqualTo(expected.size());
      assertThat(sortedIds(query)).as(plan.filter()).isEqualTo(ids(expected));
      Results<Long> top = query.orderBy(order.keys()).select(Sample_.id).limit(25);
      List<Long> paged = pages(top, 10);
      assertThat(paged).isEqualTo(top.list()).doesNotHaveDuplicates();
      assertThat(paged.stream().map(byId::get))
          .as("%s by %s", plan.filter(), order.keys())
          .allMatch(test::matches)
          .usingElementComparator(order.model())
          .containsExactlyElementsOf(expected.stream().sorted(order.model()).limit(25).toList());
    }
    assertThat(filesSkipped).isPositive();
    assertThat(pagesSkipped).isPositive();
  }

  @Test
  void aSortLargerThanItsMemoryGivesTheSameRows() {
    fill(40_000, 3000);
    Reading<Sample> state = ((EntityView<Sample>) samples).state.get();
    for (Property<?> key : List.of(SampleModel.PROPERTIES[4], SampleModel.PROPERTIES[8])) {
      Query<Sample> query = samples.query().orderBy(key.attribute().desc(), Sample_.id.desc());
      List<Sample> expected = new ArrayList<>(rows);
      expected.sort(
          Comparator.<Sample, Object>comparing(key.get(), nullsFirst(SampleModel.VALUES))
              .thenComparing(Sample::id)
              .reversed());
      Ordered whole =
          Question.<Sample>everything()
              .orderBy(List.of(key.attribute().desc(), Sample_.id.desc()))
              .on(state);
      List<Object> spilled = new ArrayList<>();
      new Ordered(whole.scan().select(List.of("id")), whole.keys(), 30_000, 400_000)
          .map(batch -> batch.column(0))
          .drain(ids -> IntStream.range(0, ids.size()).forEach(row -> spilled.add(ids.get(row))));

      assertThat(query.select(Sample_.id).list()).isEqualTo(ids(expected));
      assertThat(query.select(Sample_.id).limit(7).list()).isEqualTo(ids(expected).subList(0, 7));
      assertThat(spilled).isEqualTo(ids(expected).subList(0, 30_000));
    }
  }

  /** Commits batches of these sizes, and then deletes some rows of each. */
  private void fill(int... sizes) {
    for (int size : sizes) {
      List<Sample> batch =
          LongStream.range(rows.size(), rows.size() + size)
              .mapToObj(id -> Sample.random(id, random))
              .toList();
      samples.appendAll(batch);
      rows.addAll(batch);
    }
    samples.deleteAllById(ids(rows).stream().filter(id -> id % 37 == 0).toList());
    rows.removeIf(row -> row.id() % 37 == 0);
  }

  private static List<Aggregate<Sample, ?>> aggregates(Property<?> other) {
    return List.of(
        Aggregate.count(),
        other.attribute().count(),
        other.attribute().min(),
        other.attribute().max(),
        Sample_.small.sum(),
        Sample_.small.avg(),
        Sample_.big.sum(),
        Sample_.real.sum(),
        Sample_.price.avg(),
        Sample_.wide.sum());
  }

  private static void assertFigures(Group<Sample> group, List<Sample> members, Property<?> other) {
    List<?> values = present(members, other.get());
    List<Integer> small = present(members, Sample::small);
    List<BigDecimal> prices = present(members, Sample::price);
    assertSame(group.get(Aggregate.count()), (long) members.size());
    assertSame(group.get(other.attribute().count()), (long) values.size());
    assertSame(
        group.get(other.attribute().min()), values.stream().min(SampleModel.VALUES).orElse(null));
    assertSame(
        group.get(other.attribute().max()), values.stream().max(SampleModel.VALUES).orElse(null));
    assertSame(
        group.get(Sample_.small.sum()),
        small.stream().map(Integer::longValue).reduce(Long::sum).orElse(null));
    assertSame(
        group.get(Sample_.small.avg()),
        small.stream().reduce(Integer::sum).map(sum -> (double) sum / small.size()).orElse(null));
    assertSame(
        group.get(Sample_.big.sum()),
        present(members, Sample::big).stream().reduce(Long::sum).orElse(null));
    assertSame(
        group.get(Sample_.real.sum()),
        present(members, Sample::real).stream().reduce(Double::sum).orElse(null));
    assertSame(
        group.get(Sample_.price.avg()),
        prices.stream()
            .reduce(BigDecimal::add)
            .map(sum -> sum.divide(BigDecimal.valueOf(prices.size()), 6, RoundingMode.HALF_UP))
            .orElse(null));
    assertSame(
        group.get(Sample_.wide.sum()),
        present(members, Sample::wide).stream().reduce(BigDecimal::add).orElse(null));
  }

  private static void assertSame(Object actual, Object expected) {
    if (nullsFirst(SampleModel.VALUES).compare(actual, expected) != 0) {
      assertThat(actual).isEqualTo(expected);
    }
  }

  private static <V> List<V> present(List<Sample> members, Function<Sample, V> get) {
    return members.stream().map(get).filter(Objects::nonNull).toList();
  }

  private static <R> List<R> pages(Results<R> results, int size) {
    Page<R> page = results.page(PageRequest.first(size));
    List<R> all = new ArrayList<>(page.items());
    while (page.hasNext()) {
      assertThat(page.items()).hasSize(size);
      page = results.page(page.next().orElseThrow());
      assertThat(page.items()).isNotEmpty();
      all.addAll(page.items());
    }
    return all;
  }

  private static List<Long> sortedIds(Query<Sample> query) {
    return query.select(Sample_.id).stream().sorted().toList();
  }

  private static List<Long> ids(List<Sample> samples) {
    return samples.stream().map(Sample::id).toList();
  }
}

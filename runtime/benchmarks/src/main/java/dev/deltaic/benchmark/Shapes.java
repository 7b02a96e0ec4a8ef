package dev.deltaic.benchmark;

import dev.deltaic.annotation.Column;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Id;
import dev.deltaic.annotation.PartitionKey;
import dev.deltaic.benchmark.Order.Status;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The shapes, each with its entity and the way to make its rows. */
public final class Shapes {
  static final Shape<Order, Long> SEQUENTIAL =
      new Shape<>("sequential", "Sequential keys", 1, Order.class, Orders::of, n -> n);

  static final Shape<?, ?> RUN_TIME = runTime();

  static final Shape<?, ?> UUID_KEYS =
      new Shape<>("uuid", "UUID keys", 1, UuidOrder.class, UuidOrder::of, n -> uuid(n).toString());

  static final Shape<?, ?> COMPOSITE =
      new Shape<>(
          "composite",
          "Composite keys",
          5,
          OrderLine.class,
          OrderLine::of,
          n -> new OrderLineRepository.Key(n / 4, (int) (n % 4)));
  public static final Shape<?, ?> NESTED =
      new Shape<>("nested", "Lists and maps", 5, Basket.class, Basket::of, n -> n);
  static final Shape<?, ?> PARTITIONS =
      new Shape<>("partitions", "365 partitions", 5, Sale.class, Sale::of, n -> n);

  static final Shape<?, ?> SPARK =
      new Shape<>("spark", "Written by Spark", 1, Order.class, Orders::of, n -> n);

  static final List<Shape<?, ?>> ALL =
      List.of(
          SEQUENTIAL,
          RUN_TIME,
          UUID_KEYS,
          COMPOSITE,
          PARTITIONS,
          new Shape<>("wide", "100 columns", 25, Wide.class, Wide::of, n -> n),
          new Shape<>("text", "Long text", 32, Article.class, Article::of, n -> n),
          NESTED,
          new Shape<>("mutable", "Mutable class", 5, MutableOrder.class, MutableOrder::of, n -> n),
          new Shape<>("types", "Common Java types", 5, Payment.class, Payment::of, Shapes::uuid),
          SPARK);

  private Shapes() {}

  /** {@link Order} with another key. */
  @DeltaTable(name = Order.TABLE)
  record UuidOrder(
      @Id String id,
      @PositiveOrZero long customerId,
      @NotBlank String product,
      @NotNull Status status,
      @Positive int quantity,
      @Column(precision = 18, scale = 2) @Positive BigDecimal unitPrice,
      LocalDate orderDate,
      @NotNull Instant createdAt,
      @Size(max = 200) @Nullable String note) {
    static UuidOrder of(long n, int revision) {
      Order o = Orders.of(n, revision);
      return new UuidOrder(
          uuid(n).toString(),
          o.customerId(),
          o.product(),
          o.status(),
          o.quantity(),
          o.unitPrice(),
          o.orderDate(),
          o.createdAt(),
          o.note());
    }
  }

  @DeltaTable(name = Order.TABLE)
  record OrderLine(
      @Id long orderId,
      @Id int line,
      @NotBlank String product,
      @Positive int quantity,
      @Column(precision = 18, scale = 2) BigDecimal unitPrice) {
    static OrderLine of(long n, int revision) {
      Order o = Orders.of(n, revision);
      return new OrderLine(n / 4, (int) (n % 4), o.product(), o.quantity(), o.unitPrice());
    }
  }

  /** The days take turns, so the key says nothing of the partition. */
  @DeltaTable(name = Order.TABLE)
  record Sale(
      @Id long id,
      @PartitionKey LocalDate day,
      @NotBlank String product,
      @Positive int quantity,
      @Column(precision = 18, scale = 2) BigDecimal unitPrice) {
    static Sale of(long n, int revision) {
      Order o = Orders.of(n, revision);
      LocalDate day = LocalDate.ofEpochDay(20_000 + n % 365);
      return new Sale(n, day, o.product(), o.quantity(), o.unitPrice());
    }
  }

  /** A thousand characters, cut from a long text with a vocabulary of 5,000 words. */
  @DeltaTable(name = Order.TABLE)
  record Article(@Id long id, int revision, @NotBlank String body) {
    private static final String TEXT =
        LongStream.range(0, 200_000)
            .mapToObj(word -> Long.toHexString(Orders.hash(word) % 5000 * 7919))
            .collect(Collectors.joining(" "));

    static Article of(long n, int revision) {
      int start = (int) (Orders.hash(n) % 1_000_000);
      return new Article(n, revision, TEXT.substring(start, start + 1000));
    }
  }

  @DeltaTable(name = Order.TABLE)
  public record Basket(@Id long id, int revision, List<Item> items, Map<String, Long> totals) {
    public record Item(String product, int quantity) {}

    public static Basket of(long n, int revision) {
      long h = Orders.hash(n);
      List<Item> items =
          LongStream.range(0, h % 5)
              .mapToObj(i -> new Item("product-" + (h >> (8 + i)) % 1000, (int) (1 + i)))
              .toList();
      return new Basket(n, revision, items, Map.of("net", h % 100_000, "tax", h % 1000));
    }
  }

  /** The types that a service declares with no thought of storage. */
  @DeltaTable(name = Order.TABLE)
  record Payment(
      @Id UUID id,
      @Positive BigDecimal amount,
      @Nullable Long customerId,
      @Nullable Integer instalments,
      double rate,
      boolean settled) {
    static Payment of(long n, int revision) {
      long h = Orders.hash(n);
      return new Payment(
          uuid(n),
          BigDecimal.valueOf(1 + (h >> 8) % 100_000 + revision, 2),
          (h >> 44) % 10 < 8 ? 1 + h % 1_000_000 : null,
          (h >> 48) % 10 < 3 ? 1 + (int) ((h >> 34) % 24) : null,
          (h >> 20) % 1_000_000 / 1e6,
          (h >> 52) % 4 > 0);
    }
  }

  private static UUID uuid(long n) {
    return new UUID(Orders.hash(n), Orders.hash(~n));
  }

  /** {@link Order} again, as a local class, which no annotation processor sees. */
  private static Shape<?, ?> runTime() {
    @DeltaTable(name = Order.TABLE)
    record Unprocessed(
        @Id long id,
        @PositiveOrZero long customerId,
        @NotBlank String product,
        @NotNull Status status,
        @Positive int quantity,
        @Column(precision = 18, scale = 2) @Positive BigDecimal unitPrice,
        LocalDate orderDate,
        @NotNull Instant createdAt,
        @Size(max = 200) @Nullable String note) {
      static Unprocessed of(long n, int revision) {
        Order o = Orders.of(n, revision);
        return new Unprocessed(
            n,
            o.customerId(),
            o.product(),
            o.status(),
            o.quantity(),
            o.unitPrice(),
            o.orderDate(),
            o.createdAt(),
            o.note());
      }
    }
    return new Shape<>(
        "run-time", "Run-time binding", 1, Unprocessed.class, Unprocessed::of, n -> n);
  }
}

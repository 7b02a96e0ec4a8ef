package dev.deltaic.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static reactor.core.scheduler.Schedulers.boundedElastic;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalEventPublisher;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class ReactiveTransactionsTest extends TransactionFixture {

  private Scopes scopes;

  /** Like a database's driver, it answers on a thread that Reactor does not know. */
  @EnableTransactionManagement
  static class Database extends AbstractReactiveTransactionManager {
    private static final long serialVersionUID = 1;

    static Mono<Void> answer() {
      return Mono.create(sink -> new Thread(sink::success).start());
    }

    @Override
    protected Object doGetTransaction(TransactionSynchronizationManager manager) {
      return manager.isActualTransactionActive();
    }

    @Override
    protected boolean isExistingTransaction(Object transaction) {
      return (Boolean) transaction;
    }

    @Override
    protected Mono<Void> doBegin(
        TransactionSynchronizationManager manager, Object tx, TransactionDefinition definition) {
      return answer();
    }

    @Override
    protected Mono<Object> doSuspend(TransactionSynchronizationManager manager, Object tx) {
      return Mono.just(tx);
    }

    @Override
    protected Mono<Void> doResume(
        TransactionSynchronizationManager manager, Object tx, Object held) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return answer();
    }

    @Override
    protected Mono<Void> doRollback(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return answer();
    }
  }

  static class Scopes {
    @Transactional
    public Mono<Void> required(Supplier<Mono<?>> work) {
      return work.get().then();
    }

    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    public Mono<Void> notSupported(Mono<?> work) {
      return work.then();
    }
  }

  @AfterEach
  void resetReactor() {
    Hooks.disableAutomaticContextPropagation();
  }

  private void run(Consumer<Mono<?>> test) {
    runWith(
        Database.class,
        Scopes.class,
        () -> {
          scopes = context.getBean(Scopes.class);
          test.accept(Mono.fromCallable(() -> customers.append(ADA)));
        });
  }

  private static void assertRefused(Mono<?> work) {
    assertRefused(() -> work.block());
  }

  @Test
  void aWriteIsRefusedOnWhicheverThreadThePipelineRunsIt() {
    run(
        write -> {
          List<Supplier<Mono<?>>> ways =
              List.of(
                  () -> Mono.just(customers.append(ADA)),
                  () -> write,
                  () -> write.subscribeOn(boundedElastic()),
                  () -> Database.answer().then(write),
                  () -> Mono.fromCallable(write::block).subscribeOn(boundedElastic()),
                  () -> Mono.delay(Duration.ofMillis(1)).then(write),
                  () -> Flux.just(ADA).publishOn(boundedElastic()).map(customers::append).then());
          ways.forEach(way -> assertRefused(scopes.required(way)));
          assertRefused(
              TransactionalOperator.create(context.getBean(Database.class)).transactional(write));
          scopes.required(() -> Mono.fromCallable(customers::count)).block();
          assertThat(customers.findAll()).isEmpty();
        });
  }

  @Test
  void aWriteAfterTheTransactionOrApartFromItIsMade() {
    run(
        write -> {
          scopes.required(Mono::empty).then(write).block();
          scopes.required(() -> scopes.notSupported(write)).block();
          assertRefused(scopes.required(() -> scopes.notSupported(Mono.empty()).then(write)));
          assertThat(customers.count()).isEqualTo(2);
        });
  }

  @Test
  void anOpenTransactionDoesNotStopOtherWorkOnItsThread() {
    run(
        write -> {
          Sinks.Empty<Void> begun = Sinks.empty();
          Sinks.Empty<Void> end = Sinks.empty();
          CompletableFuture<Void> open =
              scopes
                  .required(() -> end.asMono().doOnSubscribe(s -> begun.tryEmitEmpty()))
                  .toFuture();
          begun.asMono().then(write).block();
          customers.append(ADA);
          end.tryEmitEmpty();
          open.join();
          assertThat(customers.count()).isEqualTo(2);
        });
  }

  @Test
  void anEventListenerWritesOnlyAfterACommit() {
    run(
        write -> {
          TransactionalEventPublisher events = new TransactionalEventPublisher(context);
          Mono<?> failing =
              events
                  .publishEvent(new Customer("bob", 1))
                  .then(Mono.error(new ArithmeticException()));
          assertThatThrownBy(scopes.required(() -> failing)::block)
              .isInstanceOf(ArithmeticException.class);
          scopes.required(() -> events.publishEvent(ADA)).block();
          assertThat(customers.findAll()).containsExactly(ADA);
        });
  }

  @Test
  void reactorIsLeftAloneWithoutAReactiveManagerOrOnRequest() {
    runner.run(started -> assertThat(started).hasNotFailed());
    runner
        .withUserConfiguration(Database.class)
        .withPropertyValues("spring.reactor.context-propagation=limited")
        .run(started -> assertThat(started).hasNotFailed());
    assertThat(Hooks.isAutomaticContextPropagationEnabled()).isFalse();
  }
}

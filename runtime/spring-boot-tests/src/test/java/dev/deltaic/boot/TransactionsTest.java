package dev.deltaic.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.support.AbstractPlatformTransactionManager.SYNCHRONIZATION_NEVER;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.deltaic.Lakehouse;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;

class TransactionsTest extends TransactionFixture {

  private Scopes scopes;

  @EnableTransactionManagement
  static class Database {
    @Bean
    DataSourceTransactionManager transactionManager() {
      return new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"));
    }
  }

  static class Scopes {
    @Transactional
    public void required(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public void requiresNew(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.SUPPORTS)
    public void supports(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    public void notSupported(Runnable work) {
      work.run();
    }
  }

  private void run(Consumer<Runnable> test) {
    runWith(
        Database.class,
        Scopes.class,
        () -> {
          scopes = context.getBean(Scopes.class);
          test.accept(() -> customers.append(ADA));
        });
  }

  @Test
  void writesAreRefusedAndReadsWork() {
    run(
        write -> {
          write.run();
          List<Runnable> writes =
              List.of(
                  write,
                  () -> customers.deleteById("ada"),
                  () -> customers.transaction(tx -> tx.deleteById("ada")),
                  () -> customers.restore(0),
                  () -> customers.schema().dropTable(),
                  context.getBean(Lakehouse.class)::upkeep);
          writes.forEach(each -> assertRefused(() -> scopes.required(each)));
          assertRefused(() -> scopes.required(() -> scopes.supports(write)));
          scopes.required(() -> assertThat(customers.findAll()).containsExactly(ADA));
          assertThat(customers.version()).isOne();
        });
  }

  @Test
  void aScopeWithoutATransactionMayWrite() {
    run(
        write -> {
          scopes.supports(write);
          scopes.required(
              () -> {
                scopes.notSupported(write);
                assertRefused(write);
              });
          assertThat(customers.count()).isEqualTo(2);
        });
  }

  @Test
  void anEventListenerWritesOnlyAfterACommit() {
    run(
        write -> {
          Runnable failing =
              () -> {
                context.publishEvent(new Customer("bob", 1));
                throw new ArithmeticException();
              };
          assertThatThrownBy(() -> scopes.required(failing))
              .isInstanceOf(ArithmeticException.class);
          scopes.required(() -> context.publishEvent(ADA));
          assertThat(customers.findAll()).containsExactly(ADA);
        });
  }

  @Test
  void aCallbackMayWriteAfterTheCommitButNotBeforeItNorInANewTransaction() {
    run(
        write -> {
          TransactionSynchronization callback =
              new TransactionSynchronization() {
                @Override
                public int getOrder() {
                  return HIGHEST_PRECEDENCE;
                }

                @Override
                public void beforeCommit(boolean readOnly) {
                  assertRefused(write);
                }

                @Override
                public void afterCommit() {
                  assertRefused(() -> scopes.requiresNew(write));
                  write.run();
                }
              };
          scopes.required(() -> registerSynchronization(callback));
          assertThat(customers.count()).isOne();
        });
  }

  @Test
  void anInnerCommitDoesNotFreeTheOuterTransaction() {
    run(
        write ->
            scopes.required(
                () -> {
                  scopes.requiresNew(() -> assertRefused(write));
                  assertRefused(write);
                }));
  }

  @Test
  void aManagerWithoutSynchronizationIsNoticedToo() {
    run(
        write -> {
          context
              .getBean(DataSourceTransactionManager.class)
              .setTransactionSynchronization(SYNCHRONIZATION_NEVER);
          assertRefused(() -> scopes.required(write));
          scopes.required(() -> scopes.notSupported(write));
          assertThat(customers.count()).isOne();
        });
  }
}

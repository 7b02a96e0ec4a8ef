package dev.deltaic.boot;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.springframework.context.ApplicationContext;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.event.TransactionalEventListener;

/** A context with a transaction manager, and a listener that stores each published customer. */
abstract class TransactionFixture extends BootFixture {
  ApplicationContext context;
  Customers customers;

  record Arrivals(Customers customers) {
    @TransactionalEventListener
    void record(Customer arrived) {
      customers.upsert(arrived);
    }
  }

  void runWith(Class<?> database, Class<?> scopes, Runnable test) {
    runner
        .withUserConfiguration(database, scopes, Arrivals.class)
        .run(
            started -> {
              context = started;
              customers = started.getBean(Customers.class);
              test.run();
            });
  }

  static void assertRefused(Runnable write) {
    assertThatThrownBy(write::run)
        .isInstanceOf(IllegalTransactionStateException.class)
        .hasMessageContainingAll("Table 'customers'", "transaction(...)");
  }
}

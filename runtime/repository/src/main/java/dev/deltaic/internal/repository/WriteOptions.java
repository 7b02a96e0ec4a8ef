package dev.deltaic.internal.repository;

import dev.deltaic.Delivery;
import dev.deltaic.internal.table.commit.Author;
import dev.deltaic.internal.table.commit.Creation;
import dev.deltaic.internal.table.commit.WriteRequest;
import dev.deltaic.internal.table.commit.WriteRequest.Once;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the {@code with} methods of a repository set. */
record WriteOptions(
    @Nullable String user, @Nullable String message, List<Class<?>> groups, @Nullable Once once) {
  static final WriteOptions DEFAULT = new WriteOptions(null, null, List.of(), null);

  WriteOptions withUser(String user) {
    return new WriteOptions(user, message, groups, once);
  }

  WriteOptions withMessage(String message) {
    return new WriteOptions(user, message, groups, once);
  }

  WriteOptions withGroups(Class<?>... groups) {
    return new WriteOptions(user, message, List.of(groups), once);
  }

  WriteOptions idempotent(String application, long sequence) {
    return new WriteOptions(user, message, groups, new Once(application, sequence));
  }

  WriteOptions idempotent(String application, Delivery<?> delivery) {
    return new WriteOptions(user, message, groups, Bookmark.once(application, delivery));
  }

  WriteRequest requestFor(EntityTable<?> table) {
    return request(table, table.model().external() ? null : table.creation());
  }

  /** For a write that makes no sense on a new table. */
  WriteRequest requestForExisting(EntityTable<?> table) {
    return request(table, null);
  }

  private WriteRequest request(EntityTable<?> table, @Nullable Creation creation) {
    Author author = new Author(user != null ? user : table.named().lake().currentUser(), message);
    return new WriteRequest(creation, table.model().keyColumns(), author, once);
  }
}

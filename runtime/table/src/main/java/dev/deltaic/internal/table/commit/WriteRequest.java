package dev.deltaic.internal.table.commit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a writer brings to each of its commits.
 *
 * @param creation null if the table must exist
 * @param key the columns that identify a row, or none
 * @param once what makes the write idempotent, if anything does
 * @param refreshed whether the caller asks for the latest snapshot during this same call: before
 *     the write, or within a change that reads no rows
 */
public record WriteRequest(
    @Nullable Creation creation,
    List<String> key,
    Author author,
    @Nullable Once once,
    boolean refreshed) {
  public WriteRequest(
      @Nullable Creation creation, List<String> key, Author author, @Nullable Once once) {
    this(creation, key, author, once, false);
  }

  public WriteRequest afterRefresh() {
    return new WriteRequest(creation, key, author, once, true);
  }

  /**
   * The write is skipped if the table has recorded this sequence number or a later one.
   *
   * @param after the write stands for all numbers above this, and is refused if only some are done
   */
  public record Once(String application, long sequence, long after) {
    public Once(String application, long sequence) {
      this(application, sequence, sequence);
    }
  }

  /** A write to an existing table that knows no key. */
  public static WriteRequest by(Author author) {
    return new WriteRequest(null, List.of(), author, null);
  }
}

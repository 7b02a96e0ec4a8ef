package dev.deltaic.benchmark;

import dev.deltaic.benchmark.Order.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One way to use Delta tables. Each method prepares its input, then times the work alone; a plain
 * {@code long} is that time in nanoseconds. A contender may keep a handle on the table that it used
 * last, as a service would, except where a method asks for a new one.
 */
public interface Contender extends AutoCloseable {

  /** Creates a table of {@link Orders#first}, with the contender's usual features. */
  long append(Path table, int rows);

  /** Appends {@code Orders.of(id, 0)} in a commit of its own, creating the table if need be. */
  long appendOne(Path table, long id);

  /** Reads every column of every row and counts the rows. */
  Timed<Long> scan(Path table);

  /** Reads the orders whose customer id is below a bound. */
  Timed<Digest> filter(Path table, long customerIdBelow);

  Timed<Digest> findById(Path table, long id);

  /** Sums the quantity and counts the orders of each product. See {@link Digest#ofGroup}. */
  Timed<Digest> quantityByProduct(Path table);

  Timed<Long> quantityOf(Path table, Status status);

  /** The first orders by falling customer id, and then id. See {@link Digest#inOrder}. */
  Timed<Digest> top(Path table, int count);

  /** Reads two columns of every row. See {@link Digest#ofLine}. */
  Timed<Digest> idsAndQuantities(Path table);

  /** The page, in the order of ids, for a client that has seen all ids below {@code first}. */
  Timed<Digest> page(Path table, int first, int size);

  Timed<Digest> finder(Path table, String product, int quantityAbove);

  /** Counts a version's rows through a new handle. */
  Timed<Long> countAt(Path table, long version);

  /** Reads the rows that were appended since the last call. Only one table is followed. */
  Timed<Digest> poll(Path table);

  /** All that the table holds, to check a write by. */
  Digest contents(Path table);

  /** The command for a new process that calls {@link FirstRow#print} with a row of the table. */
  default List<String> firstRowCommand(Path table) {
    throw new NotOffered();
  }

  /** Stores {@code Orders.of(ids, revision)} over the rows with these ids. */
  default long upsert(Path table, long[] ids, int revision) {
    throw new NotOffered();
  }

  /** Like {@link #upsert}, but with a call for each row, shared out among threads. */
  default long upsertEach(Path table, long[] ids, int revision, int threads) {
    throw new NotOffered();
  }

  /** Adds a cent to the prices of a range of customers, both ends included. */
  default long raisePrices(Path table, long from, long to) {
    throw new NotOffered();
  }

  /** Adds a cent to one order's price, safely from other writers. */
  default long raisePrice(Path table, long id) {
    throw new NotOffered();
  }

  /** Deletes the orders of a range of customers. */
  default long delete(Path table, long from, long to) {
    throw new NotOffered();
  }

  /** Replaces the orders of a range of customers with {@code Orders.of(ids, revision)}. */
  default long replace(Path table, long from, long to, long[] ids, int revision) {
    throw new NotOffered();
  }

  /**
   * Of the given orders, deletes the stored ones that are cancelled, updates other stored ones with
   * a quantity above 50, and inserts the new ones.
   */
  default long merge(Path table, long[] ids, int revision) {
    throw new NotOffered();
  }

  /** Reads each state that an order has had through a new handle. The table has a change feed. */
  default Timed<Digest> revisions(Path table, long id) {
    throw new NotOffered();
  }

  /**
   * Finds the rows that differ between versions, with a new handle and no change feed. The digest
   * is of the later ones.
   */
  default Timed<Digest> diff(Path table, long from, long to) {
    throw new NotOffered();
  }

  /** Restores a version through a new handle. */
  default long restore(Path table, long version) {
    throw new NotOffered();
  }

  /** Merges the small files through a new handle. */
  default long compact(Path table) {
    throw new NotOffered();
  }

  /** Orders by customer id and quantity into files of about this size, through a new handle. */
  default long zOrder(Path table, long fileSize) {
    throw new NotOffered();
  }

  /** Whether the files that {@link #zOrder} leaves let a filter skip most of them. */
  default boolean zOrderNarrowsBounds() {
    return true;
  }

  /** Deletes all files that the latest version does not need, through a new handle. */
  default long vacuum(Path table) {
    throw new NotOffered();
  }

  /** Like {@link #append}, for a table whose upserts must rewrite files. */
  default long appendWithoutDeletionVectors(Path table, int rows) {
    throw new NotOffered();
  }

  /** Reads the change data feed through a new handle. The digest is of the post-images. */
  default Timed<Digest> changes(Path table, long from, long to) {
    throw new NotOffered();
  }

  /** Reads the whole history through a new handle and counts the commits. */
  default Timed<Long> history(Path table) {
    throw new NotOffered();
  }

  /** Lists the data files through a new handle. The checksum is the sum of their sizes. */
  default Timed<Digest> listFiles(Path table) {
    throw new NotOffered();
  }

  default ShapeContender shapes() {
    throw new NotOffered();
  }

  /** Opens the table with a new handle, and gives the id of whichever row comes first. */
  default Timed<Long> firstRow(Path table) {
    throw new NotOffered();
  }

  /** As {@link #scan}, through a new handle, so that nothing comes from a cache. */
  default Timed<Long> scanAnew(Path table) {
    throw new NotOffered();
  }

  /** A program that takes the arguments of Deltaic's command line. */
  default List<String> commandLine() {
    throw new NotOffered();
  }

  /** Another contender of this kind, whose tables are at {@link Store#uri} of their paths. */
  default Contender in(Store store) throws IOException {
    throw new NotOffered();
  }

  /** A contender whose commits are slow makes fewer of them. */
  default int mostCommitsInARow() {
    return Integer.MAX_VALUE;
  }

  @Override
  void close();

  /** The contender cannot do this, or is not timed at it. */
  final class NotOffered extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}

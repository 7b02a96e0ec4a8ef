package dev.deltaic.internal.table.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.storage.FileInput;
import dev.deltaic.storage.Location;
import dev.deltaic.storage.MissingFileException;
import dev.deltaic.storage.StorageException;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One operation's access to a file, on one thread. It opens the file when it first needs to. */
final class Source implements AutoCloseable {
  /** A file up to this size is fetched whole, as requests cost more than bytes. */
  private static final int SMALL_FILE = 64 << 10;

  /** Small neighbours, such as the indexes of a row group, come in one request. */
  private static final int MIN_FETCH = 8 << 10;

  final Scratch scratch = Scratch.borrow();

  private final Location file;
  private final long size;
  private final byte @Nullable [] content;
  private final @Nullable RemoteBytes remote;
  private Map<Integer, RemoteBytes.Block> held = Map.of();
  private @Nullable FileInput input;
  private @Nullable Node column;
  private byte[] window = new byte[0];
  private long windowStart;
  private long windowEnd;

  /** Reads {@code content} or through {@code remote} in place of the file, if either is given. */
  Source(Location file, long size, byte @Nullable [] content, @Nullable RemoteBytes remote) {
    this.remote = remote;
    this.content = content;
    this.file = file;
    this.size = size;
  }

  /** Notes the column that any error from now on is about. */
  void enter(Node column) {
    this.column = column;
  }

  /** Some bytes of the file, which stay valid until the next call. */
  Bytes read(long position, long length) {
    return read(position, length, 0);
  }

  /** As {@link #read(long, long)}. If it must fetch, it fetches on until {@code wantedEnd}. */
  Bytes read(long position, long length, long wantedEnd) {
    Damage.check(
        position >= 0 && length >= 0 && length <= size - position, "a part lies outside the file");
    if (position < windowStart || position + length > windowEnd) {
      if (size <= SMALL_FILE) {
        fetch(0, size);
      } else {
        long end = Math.max(wantedEnd, position + Math.max(length, isRemote() ? 0 : MIN_FETCH));
        fetch(position, Math.min(end, size));
      }
    }
    return new Bytes(window, (int) (position - windowStart), (int) length);
  }

  private void fetch(long start, long end) {
    window = scratch.stored.of(end - start).array;
    if (remote != null) {
      RemoteBytes blocks = remote;
      readFile(size, () -> blocks.copy(start, end, window, held));
    } else if (content == null) {
      FileInput opened = input == null ? file.open() : input;
      input = opened;
      readFile(end, () -> opened.read(start, window, 0, (int) (end - start)));
    } else {
      System.arraycopy(content, (int) start, window, 0, (int) (end - start));
    }
    windowStart = start;
    windowEnd = end;
  }

  boolean isRemote() {
    return remote != null;
  }

  /** Fetches blocks of a remote file, and holds them for the reads to come. */
  void hold(BitSet blocks) {
    readFile(size, () -> held = requireNonNull(remote).fetch(blocks));
  }

  Map<Integer, RemoteBytes.Block> held() {
    return held;
  }

  /** Takes over what an earlier operation has fetched. */
  void hold(Map<Integer, RemoteBytes.Block> blocks) {
    held = blocks;
  }

  private void readFile(long end, Runnable read) {
    try {
      read.run();
    } catch (MissingFileException e) {
      throw e;
    } catch (StorageException e) {
      Damage.check(
          file.stat().filter(found -> found.size() < end).isEmpty(),
          "it is shorter than its recorded size");
      throw e;
    }
  }

  /** The same error, with the file and the current column named. */
  TableException explain(TableException error) {
    String what = column == null ? "" : "column " + column.path() + " of ";
    return error
        .kind()
        .error("Cannot read %sthe file %s. %s".formatted(what, file, error.getMessage()), error);
  }

  @Override
  public void close() {
    scratch.release();
    if (input != null) {
      input.close();
    }
  }
}

package dev.deltaic.storage;

import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A file or folder in some store, which need not exist. Folders come into being with their first
 * file.
 *
 * <p>Locations are immutable and equal when they name the same place. A failure is a {@link
 * StorageException}. Whatever a method has written is durable when it returns.
 */
public interface Location {
  /** A location on local disk. */
  static Location of(Path path) {
    return new LocalLocation(path.toAbsolutePath().normalize());
  }

  /** The location at a URI, in the store that its scheme names. */
  static Location of(URI uri) {
    return Storage.standard().locate(uri);
  }

  /** The URI of what a person typed: a URI, or else a local path. */
  static URI toUri(String text) {
    if (!text.matches("(?s)(file:/|[a-zA-Z][a-zA-Z0-9+.-]+://).*")) {
      return Path.of(text).toAbsolutePath().toUri();
    }
    try {
      return URI.create(text);
    } catch (IllegalArgumentException e) {
      // The text and the cause are left out, as a URI may hold credentials.
      throw new StorageException("The location is not a valid URI. Percent-encode its path.");
    }
  }

  /** This location, and all that it leads to, with each call passed through an interceptor. */
  default Location intercepted(Interceptor interceptor) {
    return new InterceptedLocation(this, interceptor);
  }

  /** Holds no credentials. */
  URI uri();

  /** The last segment of the path, not encoded. */
  String name();

  /** The location at a relative path, which is plain text with {@code /} between its segments. */
  Location resolve(String relativePath);

  /** The location at an absolute URI, or at an absolute path in this store. */
  Location resolve(URI absolute);

  /** Whether this is {@code folder} or lies below it. */
  boolean isWithin(Location folder);

  /** As {@link #isWithin}, once the symbolic links in both have been followed. */
  default boolean leadsWithin(Location folder) {
    return isWithin(folder);
  }

  /** Whether a call costs a round trip, so that few, large and concurrent calls are best. */
  boolean isRemote();

  /** Describes this file, or is empty if there is none. */
  Optional<FileInfo> stat();

  /** The files directly in this folder, in no order. A missing folder has none. */
  List<FileInfo> list();

  /** Whether {@link #list(String)} is spared the work for the files that it leaves out. */
  default boolean listsByPrefix() {
    return false;
  }

  /** Those of {@link #list()} whose names begin with a prefix. */
  default List<FileInfo> list(String namePrefix) {
    return list().stream().filter(file -> file.name().startsWith(namePrefix)).toList();
  }

  /**
   * As {@link #list()}, for a caller who needs only the files whose names sort last. A store that
   * finds the folder long may ask for a name, and leave out the files up to it.
   */
  default List<FileInfo> listEnd(Supplier<String> after) {
    return list();
  }

  /** The names of the folders directly in this one, in no order. A link is not a folder. */
  List<String> folders();

  /**
   * The files at any depth below this folder, in no order, each named by its relative path. They
   * are listed as the stream is read, which needs no closing. Links are left out and not followed.
   *
   * @param enter given a folder's relative path, says whether to look inside
   */
  Stream<FileInfo> walk(Predicate<String> enter);

  /** The whole file, or empty if there is none. */
  Optional<byte[]> read();

  /**
   * Opens the file for ranged reads.
   *
   * @throws MissingFileException here or at the first read
   */
  FileInput open();

  /** Starts a file whose name nobody else uses. Readers may see it before it is finished. */
  FileOutput create();

  /**
   * As {@link #create()}, but while more is written a remote store may send parts of the file on an
   * executor, and a disk force its folder's entry. The writing thread does what the executor does
   * not start.
   */
  default FileOutput create(Executor senders) {
    return create();
  }

  /**
   * Creates the file, whole and at once, unless it exists: of racing callers exactly one gets true.
   * After a failure the file may or may not have been created. If a reply is lost and the client
   * asks again, the winner too gets false: read the file to know whose it is.
   *
   * @throws WriteRefusedException if the store cannot keep this promise
   */
  boolean createIfAbsent(byte[] content);

  /**
   * Creates a file that readers can do without, unless it exists, as cheaply as the store allows.
   * It need not be durable, and readers may find it empty or cut short. Its folder must exist.
   */
  default void createHint(byte[] content) {
    createIfAbsent(content);
  }

  /** Creates or replaces the file, whole and at once. */
  void replace(byte[] content);

  /** Deletes this file or empty folder, if it exists. A link to a folder stays. */
  void delete();

  /**
   * Deletes the files at these relative paths, where they exist, and the folders below this one
   * that they leave empty. A path that does not lie below this folder is refused.
   */
  void deleteAll(Collection<String> relativePaths);

  /** Deletes this folder and all in it, in no order. A link is deleted, not followed. */
  void deleteTree();
}

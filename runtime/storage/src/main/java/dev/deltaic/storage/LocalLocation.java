package dev.deltaic.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A place on local disk, by its absolute and normal path. */
record LocalLocation(Path path) implements Location {
  static LocalLocation at(URI uri) {
    String host = uri.getAuthority();
    if (uri.getRawPath() == null || (host != null && !host.equals("localhost"))) {
      throw new StorageException("A file: URI takes an absolute path and no host: file:///a/b.");
    }
    // Through a URI the name's UTF-8 bytes reach the disk even if the JVM runs in an ASCII locale.
    return new LocalLocation(Path.of(URI.create("file://" + encode(uri.getPath()))).normalize());
  }

  static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  @Override
  public URI uri() {
    return path.toUri();
  }

  @Override
  public String name() {
    String name = String.valueOf(path.getFileName());
    if (isAscii(name)) {
      return name;
    }
    String decoded = uri().getPath().replaceFirst("/$", "");
    return decoded.substring(decoded.lastIndexOf('/') + 1);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  @Override
  public LocalLocation resolve(String relativePath) {
    if (isAscii(relativePath)) {
      return new LocalLocation(path.resolve(relativePath).normalize());
    }
    return at(URI.create(uri() + "/" + encode(relativePath)));
  }

  @Override
  public Location resolve(URI absolute) {
    return absolute.getScheme() == null ? at(absolute) : Location.of(absolute);
  }

  @Override
  public boolean isWithin(Location folder) {
    return InterceptedLocation.unwrap(folder) instanceof LocalLocation local
        && path.startsWith(local.path);
  }

  @Override
  public boolean leadsWithin(Location folder) {
    try {
      return InterceptedLocation.unwrap(folder) instanceof LocalLocation local
          && LocalLinks.leadsWithin(path, local.path);
    } catch (IOException e) {
      throw failure("follow the links to", e);
    }
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public Optional<FileInfo> stat() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return file.isRegularFile() ? Optional.of(describe(name(), file)) : Optional.empty();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("examine", e);
    }
  }

  static FileInfo describe(String name, BasicFileAttributes file) {
    long nanos = file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    return new FileInfo(name, file.size(), nanos / 1_000_000, file.fileKey() + "@" + nanos);
  }

  @Override
  public List<FileInfo> list() {
    List<FileInfo> files = new ArrayList<>();
    for (LocalFolders.Entry entry : LocalFolders.entries(this)) {
      if (entry.attributes().isRegularFile()) {
        files.add(describe(entry.location().name(), entry.attributes()));
      } else if (entry.attributes().isSymbolicLink()) {
        entry.location().stat().ifPresent(files::add);
      }
    }
    return files;
  }

  @Override
  public List<String> folders() {
    return LocalFolders.entries(this).stream()
        .filter(entry -> entry.attributes().isDirectory())
        .map(entry -> entry.location().name())
        .toList();
  }

  @Override
  public Stream<FileInfo> walk(Predicate<String> enter) {
    return LocalFolders.walk(this, enter);
  }

  @Override
  public Optional<byte[]> read() {
    try {
      return Optional.of(Files.readAllBytes(path));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  @Override
  public FileInput open() {
    try {
      return new Input(this, FileChannel.open(path));
    } catch (NoSuchFileException e) {
      throw new MissingFileException(this);
    } catch (IOException e) {
      throw failure("open", e);
    }
  }

  @Override
  public FileOutput create() {
    return new LocalOutput(this);
  }

  @Override
  public FileOutput create(Executor senders) {
    return new LocalOutput(this).forcingEntryOn(senders);
  }

  @Override
  public boolean createIfAbsent(byte[] content) {
    // A move would overwrite. A link to a finished file is atomic, and fails if the name is taken.
    try (LocalOutput draft = draft(content)) {
      Files.createLink(path, draft.path());
      draft.forceFolder();
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException | UnsupportedOperationException e) {
      throw failure("create, by a hard link (which the file system must support),", e);
    }
  }

  @Override
  public void createHint(byte[] content) {
    try {
      Files.write(path, content, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      // The first one stays.
    } catch (IOException e) {
      throw failure("create", e);
    }
  }

  @Override
  public void replace(byte[] content) {
    try (LocalOutput draft = draft(content)) {
      Files.move(draft.path(), path, ATOMIC_MOVE);
      draft.forceFolder();
    } catch (IOException e) {
      throw failure("replace", e);
    }
  }

  /** A hidden, durable file beside this one, which closing deletes. */
  private LocalOutput draft(byte[] content) {
    Path hidden = path.resolveSibling("." + UUID.randomUUID() + ".tmp");
    LocalOutput draft = new LocalOutput(new LocalLocation(hidden));
    try {
      draft.write(content, 0, content.length);
      draft.forceContent();
      return draft;
    } catch (RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  @Override
  public void delete() {
    // The system would remove the link even if its folder is full.
    if (!Files.isSymbolicLink(path) || !Files.isDirectory(path)) {
      unlink();
    }
  }

  void unlink() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failure("delete", e);
    }
  }

  @Override
  public void deleteAll(Collection<String> relativePaths) {
    Map<Path, LocalLocation> onePerFolder = new HashMap<>();
    for (LocalLocation file : Descendants.of(this, relativePaths, this::resolve)) {
      file.delete();
      onePerFolder.put(file.path.resolveSibling("."), file);
    }
    onePerFolder.values().forEach(file -> LocalFolders.prune(file, this));
  }

  @Override
  public void deleteTree() {
    LocalFolders.deleteTree(this);
  }

  StorageException failure(String verb, Exception cause) {
    return new StorageException("Could not %s %s: %s".formatted(verb, path, cause), cause);
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private record Input(LocalLocation file, FileChannel channel) implements FileInput {
    @Override
    public void read(long position, byte[] into, int offset, int length) {
      try {
        for (int done = 0; done < length; ) {
          int step = Math.min(length - done, LocalOutput.MAX_TRANSFER);
          int read = channel.read(ByteBuffer.wrap(into, offset + done, step), position + done);
          if (read < 0) {
            throw StorageException.cutShort(file, position + length);
          }
          done += read;
        }
      } catch (IOException e) {
        throw file.failure("read", e);
      }
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException e) {
        throw file.failure("close", e);
      }
    }
  }
}

package dev.deltaic.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.deltaic.storage.internal.Job;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Executor;

/** A new file on local disk. It is durable once its content and its folder's entry are forced. */
final class LocalOutput implements FileOutput {
  /** The JDK copies through a native buffer of a transfer's size, which each thread then keeps. */
  static final int MAX_TRANSFER = 256 * 1024;

  /** A large file is forced in parts, while other threads are still making the rest of it. */
  private static final int MAX_UNFORCED = 16 << 20;

  /** Windows cannot open a folder as a channel. */
  private static final boolean CAN_FORCE_FOLDERS = File.separatorChar == '/';

  private final LocalLocation file;
  private final FileChannel channel;
  private final Job<Boolean> entry = Job.of(this::forceFolder);
  private long unforced;
  private boolean finished;

  LocalOutput(LocalLocation file) {
    this.file = file;
    try {
      this.channel = open(file.path());
    } catch (IOException e) {
      throw file.failure("create", e);
    }
  }

  /** The folder's entry does not depend on the content, so it can be forced meanwhile. */
  LocalOutput forcingEntryOn(Executor executor) {
    entry.offerTo(executor);
    return this;
  }

  private static FileChannel open(Path path) throws IOException {
    // A write that gives up removes the folders that it leaves empty, perhaps under our feet.
    for (int attempt = 0; ; attempt++) {
      try {
        if (attempt > 0) {
          createFolder(parentOf(path));
        }
        return FileChannel.open(path, CREATE_NEW, WRITE);
      } catch (NoSuchFileException e) {
        if (attempt == 5) {
          throw e;
        }
      }
    }
  }

  private static void createFolder(Path folder) throws IOException {
    Path parent = parentOf(folder);
    if (!Files.isDirectory(parent)) {
      createFolder(parent);
    }
    try {
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(folder)) {
        throw e;
      }
    }
    force(parent);
  }

  Path path() {
    return file.path();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        int step = Math.min(length - done, MAX_TRANSFER);
        done += channel.write(ByteBuffer.wrap(bytes, offset + done, step));
      }
      unforced += length;
      if (unforced >= MAX_UNFORCED) {
        channel.force(false);
        unforced = 0;
      }
    } catch (IOException e) {
      throw file.failure("write", e);
    }
  }

  @Override
  public void finish() {
    forceContent();
    entry.take();
    finished = true;
  }

  void forceContent() {
    try (channel) {
      channel.force(true);
    } catch (IOException e) {
      throw file.failure("write", e);
    }
  }

  void forceFolder() {
    try {
      force(parentOf(path()));
    } catch (IOException e) {
      throw file.failure("write the folder of", e);
    }
  }

  private static void force(Path folder) throws IOException {
    if (CAN_FORCE_FOLDERS) {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
  }

  private static Path parentOf(Path path) {
    return requireNonNull(path.getParent());
  }

  @Override
  public void close() {
    if (!finished) {
      entry.cancel();
      entry.join();
      try (channel) {
        Files.deleteIfExists(path());
      } catch (IOException e) {
        throw file.failure("discard", e);
      }
    }
  }
}

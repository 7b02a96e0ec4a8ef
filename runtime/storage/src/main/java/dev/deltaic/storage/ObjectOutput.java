package dev.deltaic.storage;

import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A new object. It takes one request if it fits in a part, and is otherwise sent as it grows. */
final class ObjectOutput implements FileOutput {
  private final ObjectLocation file;
  private final Executor senders;
  private PartBuffer buffer = new PartBuffer(PartBuffer.SHARED_HEAP);
  private @Nullable Multipart upload;
  private boolean mayExist;
  private boolean settled;

  ObjectOutput(ObjectLocation file, Executor senders) {
    this.senders = senders;
    this.file = file;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    file.store()
        .tell(
            "write",
            file,
            bucket -> {
              for (int done = 0; done < length; ) {
                if (buffer.isFull()) {
                  upload =
                      upload == null
                          ? new Multipart(() -> bucket.startUpload(file.key()), senders)
                          : upload;
                  upload.add(takeBuffer());
                }
                done += buffer.append(bytes, offset + done, length - done);
              }
            });
  }

  private PartBuffer takeBuffer() {
    PartBuffer filled = buffer;
    buffer = new PartBuffer(PartBuffer.SHARED_HEAP);
    return filled;
  }

  @Override
  public void finish() {
    mayExist = true;
    file.store().tell("write", file, this::complete);
    settled = true;
    buffer.close();
  }

  private void complete(Bucket bucket) {
    if (upload == null) {
      buffer.drain((bytes, length) -> bucket.put(file.key(), bytes, length));
    } else {
      upload.add(takeBuffer());
      upload.complete();
    }
  }

  @Override
  public void close() {
    if (settled) {
      return;
    }
    settled = true;
    // An interrupt may be why the file is given up, and would fail these requests too.
    boolean interrupted = Thread.interrupted();
    try (PartBuffer unsent = buffer) {
      Multipart started = upload;
      if (started != null) {
        file.store().tell("abort the upload of", file, bucket -> started.abort());
      }
      if (mayExist) {
        file.delete();
      }
    } catch (StorageException e) {
      // The failure that led here matters more. No commit names the file.
      System.getLogger(ObjectOutput.class.getName()).log(Level.WARNING, e.getMessage());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

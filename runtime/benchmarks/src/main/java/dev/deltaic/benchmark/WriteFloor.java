package dev.deltaic.benchmark;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** The work that an append cannot avoid, done on all cores. */
final class WriteFloor {
  /** The quickest setting that Deltaic uses. */
  private static final ThreadLocal<ZstdCompressCtx> ZSTD =
      ThreadLocal.withInitial(() -> new ZstdCompressCtx().setLevel(1).setHashLog(6));

  private WriteFloor() {}

  /** Writes the bytes of the table's data files to new files, and forces them to disk. */
  static double force(Workload work, Path table) throws Exception {
    List<ByteBuffer> contents = new ArrayList<>();
    for (String file : DeltaLog.liveFiles(table)) {
      byte[] bytes = Files.readAllBytes(table.resolve(file));
      contents.add(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
    }
    long size = DeltaLog.addedBytes(table);
    return work.sampler.medianMillis(
        9,
        () -> {
          Path folder = Files.createDirectories(work.tables.next());
          Timed<Long> written =
              Timed.of(
                  () ->
                      contents.parallelStream()
                          .mapToLong(bytes -> force(bytes.duplicate(), folder))
                          .sum());
          Tables.delete(folder);
          return Workload.checked(written, size);
        });
  }

  /** Forces a small file and its folder, and only then another two, as any durable commit must. */
  static double commit(Workload work) throws Exception {
    Path log = Files.createDirectories(work.tables.next().resolve("_delta_log"));
    List<Path> folders = List.of(log.resolve(".."), log);
    return work.sampler.medianMillis(
        200,
        () -> {
          long start = System.nanoTime();
          for (Path folder : folders) {
            force(ByteBuffer.allocate(1024), folder);
            try (FileChannel entries = FileChannel.open(folder)) {
              entries.force(true);
            }
          }
          return System.nanoTime() - start;
        });
  }

  /** Compresses the pages of the table again. */
  static double compress(Workload work, Path table) throws Exception {
    List<byte[]> pages = new ArrayList<>();
    for (StoredGroup group : StoredGroup.allOf(table)) {
      group.read(column -> true, (page, length) -> pages.add(Arrays.copyOf(page, length)));
    }
    int room = 2 * pages.stream().mapToInt(page -> page.length).max().orElseThrow() + 1024;
    ThreadLocal<byte[]> out = ThreadLocal.withInitial(() -> new byte[room]);
    return work.sampler.medianMillis(
        9,
        () ->
            Timed.nanos(
                () ->
                    pages.parallelStream()
                        .forEach(
                            page ->
                                ZSTD.get()
                                    .compressByteArray(out.get(), 0, room, page, 0, page.length))));
  }

  /** Reads each value of the orders from the heap, once. */
  static double fetch(Workload work) throws Exception {
    List<Order> orders = Orders.first(work.scale.rows());
    try {
      return work.median(
          9,
          () -> Timed.of(() -> orders.parallelStream().mapToLong(WriteFloor::touch).sum()),
          orders.stream().mapToLong(WriteFloor::touch).sum());
    } finally {
      Orders.forget();
    }
  }

  private static long touch(Order order) {
    String note = order.note();
    return order.id()
        + order.product().charAt(0)
        + order.unitPrice().scale()
        + order.orderDate().getYear()
        + order.createdAt().getEpochSecond()
        + (note == null ? 0 : note.charAt(0));
  }

  private static long force(ByteBuffer bytes, Path folder) {
    try (FileChannel file =
        FileChannel.open(folder.resolve(UUID.randomUUID().toString()), CREATE_NEW, WRITE)) {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
      file.force(true);
      return file.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.deltaic.internal.table.write;

import dev.deltaic.internal.table.base.Cursor;
import dev.deltaic.internal.table.base.Limits;
import dev.deltaic.internal.table.vector.Batch;
import dev.deltaic.internal.table.write.Partitioner.Share;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers each partition's rows until they fill a row group, or memory runs short. */
final class RowGroups implements Cursor<RowGroups.Group> {
  private static final int MAX_ROWS = 1 << 18;
  private static final long MAX_BYTES = Math.min(48L << 20, Limits.WORKING_BYTES / 4);

  /** How many full groups may be encoded at once. Idle workers share the columns of those. */
  static final int MAX_AT_ONCE = (int) (Limits.WORKING_BYTES / MAX_BYTES);

  /** The rows of one row group. */
  static final class Group {
    final List<@Nullable String> partition;
    final List<Batch> batches = new ArrayList<>();

    /** Whether it is the only row group of its partition. */
    boolean alone;

    private int rows;
    private long bytes;
    private boolean follows;

    private Group(List<@Nullable String> partition) {
      this.partition = partition;
    }
  }

  private final Cursor<Share> shares;
  private final long maxBytes;
  private final Map<List<@Nullable String>, Group> filling = new LinkedHashMap<>();
  private final Deque<Group> ready = new ArrayDeque<>();
  private long heldBytes;

  RowGroups(Cursor<Share> shares, long targetFileSize) {
    this.shares = shares;
    this.maxBytes = Math.min(MAX_BYTES, targetFileSize);
  }

  @Override
  public @Nullable Group next() {
    while (ready.isEmpty()) {
      Share share = shares.next();
      if (share == null) {
        for (Group last : filling.values()) {
          last.alone = !last.follows;
          if (last.rows > 0) {
            ready.add(last);
          }
        }
        filling.clear();
        break;
      }
      add(share);
    }
    return ready.poll();
  }

  private void add(Share share) {
    Batch rows = share.rows();
    if (share.bytes() > 2 * MAX_BYTES && rows.size() > 1) {
      // Encoding copies a group's text, so a huge batch must not become one group.
      add(new Share(share.partition(), rows.slice(0, rows.size() / 2)));
      add(new Share(share.partition(), rows.slice(rows.size() / 2, rows.size())));
      return;
    }
    Group group = filling.computeIfAbsent(share.partition(), Group::new);
    group.batches.add(rows);
    group.rows += rows.size();
    group.bytes += share.bytes();
    heldBytes += share.bytes();
    if (group.rows >= MAX_ROWS || group.bytes >= maxBytes) {
      release(group);
    } else if (heldBytes > Limits.WORKING_BYTES) {
      long average = heldBytes / filling.size();
      filling.values().stream().filter(g -> g.bytes >= average).toList().forEach(this::release);
    }
  }

  private void release(Group group) {
    ready.add(group);
    heldBytes -= group.bytes;
    Group next = new Group(group.partition);
    next.follows = true;
    filling.put(group.partition, next);
  }

  @Override
  public void close() {
    shares.close();
  }
}

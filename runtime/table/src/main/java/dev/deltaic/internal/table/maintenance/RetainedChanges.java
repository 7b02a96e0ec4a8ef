package dev.deltaic.internal.table.maintenance;

import dev.deltaic.internal.table.action.Action;
import dev.deltaic.internal.table.action.CdcFile;
import dev.deltaic.internal.table.action.CommitInfo;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.log.LogAudit;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.TableFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the change files that no vacuum had a right to delete. */
final class RetainedChanges implements LogAudit.Visitor {
  private record Change(long time, Metadata metadata, CdcFile file) {}

  private final List<Change> changes = new ArrayList<>();

  @Override
  public void visit(List<Action> commit, long fileTime, @Nullable Metadata metadata) {
    CommitInfo info = CommitInfo.among(commit);
    // The two times differ in a copied table. In doubt a file counts as one that may be gone.
    long statedTime = Objects.requireNonNullElse(info.timestamp(), fileTime);
    if ("VACUUM START".equals(info.operation())) {
      forgetUpTo(Math.max(fileTime, statedTime) - retentionOf(info.operationParameters()));
    }
    for (Action action : commit) {
      if (action instanceof CdcFile file && metadata != null) {
        changes.add(new Change(Math.min(fileTime, statedTime), metadata, file));
      }
    }
  }

  /** A vacuum that does not say may have deleted anything. */
  private static long retentionOf(Map<String, String> vacuum) {
    String millis =
        vacuum.getOrDefault(
            "specifiedRetentionMillis", vacuum.getOrDefault("defaultRetentionMillis", ""));
    return millis.matches("\\d{1,18}") ? Long.parseLong(millis) : 0;
  }

  private void forgetUpTo(long cutoff) {
    changes.removeIf(change -> change.time <= cutoff);
  }

  /** Not every engine records its vacuums, so the table's own retention counts too. */
  List<FileAudit> audits(TableFiles table, Metadata latest) {
    forgetUpTo(
        table.engine().clock().millis()
            - TableProperty.DELETED_FILE_RETENTION.of(latest).toMillis());
    Map<Metadata, Layout> layouts = new HashMap<>();
    List<FileAudit> audits = new ArrayList<>();
    for (Change change : changes) {
      audits.add(
          new FileAudit(
              table,
              layouts.computeIfAbsent(change.metadata, Layout::ofChanges),
              change.file.toScan(),
              FileAudit.Role.CHANGES));
    }
    return audits;
  }
}

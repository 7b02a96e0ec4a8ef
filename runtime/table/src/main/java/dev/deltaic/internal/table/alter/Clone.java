package dev.deltaic.internal.table.alter;

import static dev.deltaic.internal.table.base.TableException.Kind.INVALID_REQUEST;
import static dev.deltaic.internal.table.base.TableException.Kind.NO_SUCH_VERSION;
import static dev.deltaic.internal.table.base.TableException.Kind.UNKNOWN_OUTCOME;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.DomainMetadata;
import dev.deltaic.internal.table.action.LogPaths;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.base.TableException;
import dev.deltaic.internal.table.commit.Author;
import dev.deltaic.internal.table.commit.Creation;
import dev.deltaic.internal.table.commit.Features;
import dev.deltaic.internal.table.commit.FirstCommit;
import dev.deltaic.internal.table.commit.Operation;
import dev.deltaic.internal.table.commit.Outcome;
import dev.deltaic.internal.table.deletion.DeletionVector;
import dev.deltaic.internal.table.deletion.DeletionVectors;
import dev.deltaic.internal.table.log.DeltaLog;
import dev.deltaic.internal.table.log.Snapshot;
import dev.deltaic.internal.table.maintenance.Meter;
import dev.deltaic.internal.table.maintenance.Monitor;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.ColumnPaths;
import dev.deltaic.internal.table.write.NewFiles;
import dev.deltaic.storage.FileInput;
import dev.deltaic.storage.FileOutput;
import dev.deltaic.storage.Location;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes a new table, in one commit, of a version of another. A deep clone has copies of the files,
 * and a shallow one names the source's.
 */
public record Clone(TableFiles source, Snapshot version, boolean deep) {
  private static final int COPY_BYTES = 8 << 20;

  /** These describe the source's log and row ids, neither of which a clone has. */
  private static final Set<String> LEFT_BEHIND =
      Set.of(
          TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.key(),
          TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIME.key(),
          TableProperty.CHECKPOINT_PROTECTION_VERSION.key(),
          Layout.ROW_ID_PROPERTY,
          Layout.ROW_VERSION_PROPERTY);

  /** Creates the clone, reporting the bytes that are done. If that fails, it leaves no files. */
  public Outcome into(TableFiles target, DeltaLog log, Author author, Monitor monitor) {
    Features.checkWritable(version.protocol(), version.metadata());
    requireRoom(target.root());
    Meter meter = new Meter(monitor, "clone", bytes());
    try (NewFiles copies = new NewFiles(target.root())) {
      List<AddFile> files =
          source
              .engine()
              .workers()
              .map(version.files(), file -> deep ? copy(file, copies, meter) : refer(file, meter));
      List<DomainMetadata> domains = List.copyOf(version.domains().values());
      FirstCommit commit = new FirstCommit(version.protocol(), metadata(), domains, files);
      try {
        Outcome outcome =
            commit.land(target, log, operation(), author).orElseThrow(() -> taken(target.root()));
        copies.keepAll();
        return outcome;
      } catch (TableException e) {
        if (e.kind() == UNKNOWN_OUTCOME) {
          copies.keepAll();
        }
        throw e;
      }
    }
  }

  /** Files that were there before would be deleted by the clone's vacuum or drop. */
  private void requireRoom(Location target) {
    if (target.stat().isPresent() || target.walk(folder -> true).findAny().isPresent()) {
      throw taken(target);
    } else if (target.isWithin(source.root())) {
      throw INVALID_REQUEST.error(
          "The clone cannot be at %s, inside its source, whose vacuum would delete its files."
              .formatted(target));
    }
  }

  private static TableException taken(Location target) {
    return INVALID_REQUEST.error(
        "A clone needs a new place, and %s holds a table or other files. Choose another name."
            .formatted(target));
  }

  private AddFile refer(AddFile file, Meter meter) {
    meter.advance(file.size());
    DeletionVector vector = file.deletionVector();
    Optional<String> vectorPath = vector == null ? Optional.empty() : vector.logPath();
    if (vector != null && vectorPath.isPresent()) {
      vector =
          new DeletionVector(
              "p",
              absolute(vectorPath.get()),
              vector.offset(),
              vector.sizeInBytes(),
              vector.cardinality());
    }
    return moved(file, absolute(file.path()), vector);
  }

  private AddFile copy(AddFile file, NewFiles copies, Meter meter) {
    Location original = present(file.path());
    // A fresh name keeps two clones that race for one place from deleting each other's files.
    String path = folderOf(original) + "part-" + UUID.randomUUID() + ".parquet";
    try (FileInput input = original.open();
        FileOutput output = copies.add(path).create()) {
      byte[] buffer = new byte[(int) Math.min(COPY_BYTES, file.size())];
      for (long position = 0; position < file.size(); position += buffer.length) {
        int length = (int) Math.min(buffer.length, file.size() - position);
        input.read(position, buffer, 0, length);
        output.write(buffer, 0, length);
        meter.advance(length);
      }
      output.finish();
    }
    DeletionVector vector = file.deletionVector();
    if (vector != null && vector.logPath().isPresent()) {
      vector =
          DeletionVectors.write(name -> copies.add(name).create(), List.of(source.deleted(file)))
              .get(0);
    }
    return moved(file, LogPaths.encode(path), vector);
  }

  /** The partition folders of one of the source's own files, and none for any other file. */
  private String folderOf(Location file) {
    String root = source.root().uri().getPath().replaceFirst("/?$", "/");
    String path = file.uri().getPath();
    return file.isWithin(source.root()) && path.startsWith(root)
        ? path.substring(root.length(), path.lastIndexOf('/') + 1)
        : "";
  }

  /** Spelled as Hadoop does, {@code file:/a}: Spark cannot update a file under another spelling. */
  private String absolute(String logPath) {
    URI file = present(logPath).uri();
    try {
      return new URI(file.getScheme(), file.getAuthority(), file.getPath(), null, null).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private Location present(String logPath) {
    Location file = source.locate(logPath);
    if (file.stat().isEmpty()) {
      source.refuseIfDropped(version.metadata().id(), version);
      throw NO_SUCH_VERSION.error(
          "Version %s cannot be cloned: its file %s is gone, as after a vacuum. Clone a later one."
              .formatted(version.version(), file));
    }
    return file;
  }

  private static AddFile moved(AddFile file, String path, @Nullable DeletionVector vector) {
    return new AddFile(
        path,
        file.partitionValues(),
        file.size(),
        file.modificationTime(),
        true,
        file.statistics(),
        file.tags(),
        vector,
        null,
        null,
        file.clusteringProvider());
  }

  private Metadata metadata() {
    Metadata original = version.metadata();
    Map<String, String> properties = new LinkedHashMap<>(original.configuration());
    properties.keySet().removeAll(LEFT_BEHIND);
    return new Creation(original.schema(), original.partitionColumns(), properties)
        .metadata(source.engine().clock().millis());
  }

  private long bytes() {
    return AddFile.totalSize(version.files());
  }

  private Operation operation() {
    long files = version.files().size();
    long bytes = bytes();
    Map<String, Long> metrics = new LinkedHashMap<>();
    metrics.put("sourceTableSize", bytes);
    metrics.put("sourceNumOfFiles", files);
    metrics.put("numRemovedFiles", 0L);
    metrics.put("numCopiedFiles", deep ? files : 0);
    metrics.put("removedFilesSize", 0L);
    metrics.put("copiedFilesSize", deep ? bytes : 0);
    Map<String, String> parameters = new LinkedHashMap<>();
    parameters.put("source", "delta." + ColumnPaths.quote(source.root().uri().toString()));
    parameters.put("sourceVersion", Long.toString(version.version()));
    parameters.put("isShallow", Boolean.toString(!deep));
    return new Operation("CLONE", parameters, tally -> metrics);
  }
}

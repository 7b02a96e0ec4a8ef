package dev.deltaic.internal.table.changes;

import static dev.deltaic.internal.table.base.TableException.Kind.SCHEMA_MISMATCH;

import dev.deltaic.internal.table.action.AddFile;
import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.PresentNames;
import dev.deltaic.internal.table.scan.Layout;
import dev.deltaic.internal.table.scan.Scan;
import dev.deltaic.internal.table.scan.TableFiles;
import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.schema.Widening;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Shows the files of any version in the columns of one. A column is followed through renames and
 * widenings, and is null in the files of a version that lacks it.
 */
public final class Lens {
  private final TableFiles table;
  private final Layout target;
  private final StructType columns;
  private final StructType key;
  private final Map<Metadata, Layout> dataLayouts = new ConcurrentHashMap<>();
  private final Map<Metadata, Layout> changeLayouts = new ConcurrentHashMap<>();

  /**
   * Makes a lens.
   *
   * @param columns the part of {@code target}'s schema to show
   * @param key those of them that identify a row, or none
   */
  public Lens(TableFiles table, Metadata target, StructType columns, StructType key) {
    this.table = table;
    this.target = Layout.of(target);
    this.columns = columns;
    this.key = key;
  }

  TableFiles table() {
    return table;
  }

  StructType key() {
    return key;
  }

  /** The layout of a version's data files, under the names shown. */
  Layout layout(Metadata version) {
    return dataLayouts.computeIfAbsent(version, metadata -> renamed(metadata, Layout::of));
  }

  Scan dataFiles(Metadata version, List<AddFile> files) {
    return new Scan(table, files.isEmpty() ? target : layout(version), files).select(columns);
  }

  /** A scan that can also select {@link Layout#CHANGE_TYPE}. */
  Scan changeFiles(Metadata version, List<AddFile> files) {
    Layout layout =
        changeLayouts.computeIfAbsent(version, metadata -> renamed(metadata, Layout::ofChanges));
    return new Scan(table, layout, files).select(columns);
  }

  private Layout renamed(Metadata version, Function<Metadata, Layout> layout) {
    Layout renamed = layout.apply(PresentNames.HIDING_DROPPED.of(version, target.metadata()));
    requireReadable("", renamed.logical(), columns);
    return renamed;
  }

  private static void requireReadable(String path, DataType stored, DataType shown) {
    if (stored instanceof StructType struct && shown instanceof StructType wanted) {
      for (Field field : wanted.fields()) {
        String name = path.isEmpty() ? field.name() : path + "." + field.name();
        struct.find(field.name()).ifPresent(f -> requireReadable(name, f.type(), field.type()));
      }
    } else if (stored instanceof ArrayType array && shown instanceof ArrayType wanted) {
      requireReadable(path, array.element(), wanted.element());
    } else if (stored instanceof MapType map && shown instanceof MapType wanted) {
      requireReadable(path, map.key(), wanted.key());
      requireReadable(path, map.value(), wanted.value());
    } else if (!stored.equals(shown)
        && stored != PrimitiveType.VOID
        && !Widening.allows(stored, shown)) {
      throw SCHEMA_MISMATCH.error(
          ("The column '%s' changed from %s to %s between these versions, so no one schema shows"
                  + " their rows. Read the versions before and after that change separately.")
              .formatted(path, stored, shown));
    }
  }
}

package dev.deltaic.benchmark;

import dev.deltaic.Lakehouse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lakehouse of the table that was used last, kept open as a service would keep it. */
final class LastLake {
  private record Open(Path table, Lakehouse lake, Map<Class<?>, Object> made) {}

  private final Function<Path, Lakehouse> lakeOfTable;
  private @Nullable Open open;

  LastLake(Function<Path, Lakehouse> lakeOfTable) {
    this.lakeOfTable = lakeOfTable;
  }

  Lakehouse of(Path table) {
    return open(table).lake();
  }

  /** Makes one thing of each type, which lasts as long as the lakehouse stays open. */
  @SuppressWarnings("unchecked") // Each caller asks for a type with the same arguments.
  <T> T keep(Path table, Class<? super T> type, Function<Lakehouse, T> make) {
    Open current = open(table);
    return (T) current.made().computeIfAbsent(type, absent -> make.apply(current.lake()));
  }

  /** The next call gets a new lakehouse, which has nothing in its caches. */
  void close() {
    if (open != null) {
      open.lake().close();
      open = null;
    }
  }

  private Open open(Path table) {
    if (open == null || !open.table().equals(table)) {
      close();
      open = new Open(table, lakeOfTable.apply(table), new HashMap<>());
    }
    return open;
  }
}

package dev.deltaic.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;

/** Reads and writes commit files with no contender's help, to set up and to check their work. */
final class DeltaLog {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FOLDER = "_delta_log";
  static final long ROWS_PER_FILE = 1000;

  private DeltaLog() {}

  /** Creates a table of orders without deletion vectors. Its data files exist only in the log. */
  static void create(Path table, int files) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}");
    lines.add(metadata().toString());
    for (int file = 0; file < files; file++) {
      lines.add(add(file).toString());
    }
    writeFirstCommit(table, lines);
  }

  /** Creates an empty table of orders with the change data feed and no deletion vectors. */
  static void createWithFeed(Path table) throws IOException {
    ObjectNode metadata = metadata();
    metadata.withObject("/metaData/configuration").put("delta.enableChangeDataFeed", "true");
    writeFirstCommit(
        table,
        List.of(
            "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":4}}", metadata.toString()));
  }

  private static void writeFirstCommit(Path table, List<String> lines) throws IOException {
    Files.createDirectories(table.resolve(FOLDER));
    Files.write(commit(table, 0), lines);
  }

  /** Gives another table one version of this one: its data, commit, checksum and checkpoint. */
  static void replay(Path table, Path other, long version) throws IOException {
    Files.createDirectories(other.resolve(FOLDER));
    for (JsonNode add : actions(table, version, "add")) {
      String path = add.required("path").asText();
      Files.createLink(other.resolve(path), table.resolve(path));
    }
    for (String suffix : List.of(".json", ".crc", ".checkpoint.parquet")) {
      if (Files.exists(logFile(table, version, suffix))) {
        Files.createLink(logFile(other, version, suffix), logFile(table, version, suffix));
      }
    }
  }

  static long version(Path table) {
    return LongStream.iterate(0, next -> Files.exists(commit(table, next)), next -> next + 1)
            .count()
        - 1;
  }

  /** The path of each file of the latest version, followed by its deletion vector. */
  static Set<String> liveFiles(Path table) throws IOException {
    Set<String> files = new HashSet<>();
    long latest = version(table);
    for (long version = 0; version <= latest; version++) {
      actions(table, version, "remove").forEach(remove -> files.remove(identity(remove)));
      actions(table, version, "add").forEach(add -> files.add(identity(add)));
    }
    return files;
  }

  private static String identity(JsonNode file) {
    return file.required("path").asText() + file.at("/deletionVector/pathOrInlineDv").asText();
  }

  static long addedRows(Path table) throws IOException {
    long rows = 0;
    for (JsonNode add : adds(table)) {
      rows += JSON.readTree(add.required("stats").asText()).required("numRecords").asLong();
    }
    return rows;
  }

  /** The statistics of each file that the last commit adds. */
  static List<JsonNode> newestStatistics(Path table) throws IOException {
    List<JsonNode> all = new ArrayList<>();
    for (JsonNode add : actions(table, version(table), "add")) {
      all.add(JSON.readTree(add.required("stats").asText()));
    }
    return all;
  }

  static long addedBytes(Path table) throws IOException {
    return adds(table).stream().mapToLong(add -> add.required("size").asLong()).sum();
  }

  static boolean hasDeletionVectors(Path table) throws IOException {
    return adds(table).stream().anyMatch(add -> add.hasNonNull("deletionVector"));
  }

  private static List<JsonNode> adds(Path table) throws IOException {
    List<JsonNode> adds = new ArrayList<>();
    for (long version = version(table); version >= 0; version--) {
      adds.addAll(actions(table, version, "add"));
    }
    return adds;
  }

  private static List<JsonNode> actions(Path table, long version, String kind) throws IOException {
    List<JsonNode> actions = new ArrayList<>();
    for (String line : Files.readAllLines(commit(table, version))) {
      JsonNode action = JSON.readTree(line);
      if (action.has(kind)) {
        actions.add(action.get(kind));
      }
    }
    return actions;
  }

  private static Path commit(Path table, long version) {
    return logFile(table, version, ".json");
  }

  private static Path logFile(Path table, long version, String suffix) {
    return table.resolve(FOLDER).resolve(String.format(Locale.ROOT, "%020d%s", version, suffix));
  }

  private static ObjectNode metadata() {
    ObjectNode schema = JSON.createObjectNode().put("type", "struct");
    ArrayNode fields = schema.putArray("fields");
    addField(fields, "id", "long", false);
    addField(fields, "customer_id", "long", false);
    addField(fields, "product", "string", false);
    addField(fields, "status", "string", false);
    addField(fields, "quantity", "integer", false);
    addField(fields, "unit_price", "decimal(18,2)", true);
    addField(fields, "order_date", "date", true);
    addField(fields, "created_at", "timestamp", false);
    addField(fields, "note", "string", true);

    ObjectNode action = JSON.createObjectNode();
    ObjectNode metadata = action.putObject("metaData");
    metadata.put("id", UUID.randomUUID().toString()).put("schemaString", schema.toString());
    metadata.putObject("format").put("provider", "parquet").putObject("options");
    metadata.putArray("partitionColumns");
    metadata.putObject("configuration");
    return action;
  }

  private static void addField(ArrayNode fields, String name, String type, boolean nullable) {
    ObjectNode field = fields.addObject().put("name", name).put("type", type);
    field.put("nullable", nullable).putObject("metadata");
  }

  private static ObjectNode add(int file) {
    ObjectNode stats = JSON.createObjectNode().put("numRecords", ROWS_PER_FILE);
    stats.putObject("minValues").put("id", file * ROWS_PER_FILE);
    stats.putObject("maxValues").put("id", (file + 1) * ROWS_PER_FILE - 1);
    stats.putObject("nullCount").put("id", 0);

    ObjectNode action = JSON.createObjectNode();
    action
        .putObject("add")
        .put("path", "part-" + UUID.randomUUID() + ".snappy.parquet")
        .put("size", 30_000 + file % 1000)
        .put("modificationTime", 1_728_000_000_000L + file)
        .put("dataChange", true)
        .put("stats", stats.toString())
        .putObject("partitionValues");
    return action;
  }
}

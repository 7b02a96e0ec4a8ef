package dev.deltaic.cli;

import dev.deltaic.cli.output.Streams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the usual commands on a scratch table, so that the launcher learns what they load. */
final class Rehearsal {
  private static final String SCHEMA =
      "id long not null, name string, count int, price decimal(9,2), weight double,"
          + " paid boolean, day date, time timestamp";
  private static final String HEADER = "id,name,count,price,weight,paid,day,time\n";
  private static final String ROW =
      "%1$s,name %2$s,%2$s,%1$s.50,0.5,true,2025-03-01,2025-03-01 14:30\n";
  private static final int ROWS = 1000;

  private final Path table;

  private Rehearsal(Path table) {
    this.table = table;
  }

  /** Takes the folder to work in. */
  public static void main(String[] args) throws IOException {
    Main.main(new String[] {"cat", in(Path.of(args[0])).toString(), "--help"});
  }

  /** Returns the table. */
  static Path in(Path folder) throws IOException {
    StringBuilder rows = new StringBuilder(HEADER);
    for (int id = 0; id < ROWS; id++) {
      rows.append(ROW.formatted(id, id % 3 == 0 ? "" : id % 10));
    }
    String csv = Files.writeString(folder.resolve("rows.csv"), rows).toString();
    String json = Files.writeString(folder.resolve("rows.jsonl"), "{\"id\":-1}").toString();

    Rehearsal rehearsal = new Rehearsal(folder.resolve("table"));
    rehearsal.run("import", csv, "--schema", SCHEMA, "--property", "delta.checkpointInterval=2");
    rehearsal.run("import", json, "--format", "json");
    rehearsal.run("cat", "--where", "id < 5 and count < 5 and name <> 'a'", "--format", "jsonl");
    rehearsal.run("cat", "--columns", "id,time", "--limit", "5", "--format", "csv");
    rehearsal.run("diff", "--from", "1");
    for (String command :
        List.of("optimize", "cat", "history", "detail", "schema", "health", "vacuum", "verify")) {
      rehearsal.run(command);
    }
    return rehearsal.table;
  }

  private void run(String command, String... options) {
    List<String> args = new ArrayList<>(List.of(command, table.toString()));
    args.addAll(List.of(options));
    Streams streams = new Streams(OutputStream.nullOutputStream(), System.err, false);
    if (Main.run(streams, args.toArray(String[]::new)) != 0) {
      throw new IllegalStateException("The rehearsal failed at " + args);
    }
  }
}

package dev.deltaic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ImportMemoryTest extends CommandTest {
  private static final int ROWS = 15_000;
  private static final int LENGTH = 2000;

  @Test
  void longChineseTextLoadsInASmallHeapOnManyCores() throws Exception {
    Random random = new Random(1);
    String text = new String(random.ints(200_000, 0x4E00, 0x5A00).toArray(), 0, 200_000);
    Path csv = folder.resolve("long.csv");
    try (Writer out = Files.newBufferedWriter(csv)) {
      out.write("id,name\n");
      for (int id = 0; id < ROWS; id++) {
        int start = random.nextInt(text.length() - LENGTH);
        out.write(id + "," + text.substring(start, start + LENGTH) + "\n");
      }
    }
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx80m",
                "-XX:ActiveProcessorCount=32",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "import",
                table.toString(),
                csv.toString(),
                "--schema",
                "id long, name string")
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    assertThat(rows("--columns", "id")).hasSize(ROWS);
  }
}

package dev.deltaic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script on a JDK that only prints its arguments and counts the archives it makes. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String OPTION = "-XX:SharedArchiveFile=";
  private static final String JAVA =
      """
      #!/bin/sh
      printf '%s\\n' "$@"
      [ "$1" = -Xshare:dump ] || exit 0
      echo made | tee -a "$JAVA_HOME/dumps" >&2
      [ ! -e "$JAVA_HOME/broken" ] && echo classes > "${3#*=}"
      """;

  @TempDir Path folder;
  private Path jdk;
  private Path jar;
  private Path home;

  @BeforeEach
  void install() throws IOException {
    jdk = folder.resolve("a jdk");
    jar = write(folder.resolve("my tools/deltaic.jar"), "jar");
    home = allow(Files.createDirectory(folder.resolve("a home")), "rwxr-xr-x");
    allow(write(jdk.resolve("bin/java"), JAVA), "rwx------");
    write(jdk.resolve("lib/modules"), "17");
    write(jdk.resolve("dumps"), "");
    Path script = Files.copy(Path.of("src/main/sh/deltaic"), jar.resolveSibling("deltaic"));
    Files.createSymbolicLink(folder.resolve("link"), allow(script, "r-x------"));
  }

  @Test
  void passesItsArgumentsAsTheyAre() throws Exception {
    assertThat(printed(start("cat", "a  b", "", "*")))
        .endsWith("-Xmx1g", "-Da=*", "-jar", jar.toRealPath().toString(), "cat", "a  b", "", "*");
  }

  @Test
  void keepsTheOptimizingCompilerForACloudStore() throws Exception {
    assertThat(printed(start("cat", "lake/orders"))).contains("-XX:TieredStopAtLevel=1");
    assertThat(printed(start("cat", "s3://lake/orders"))).contains("-XX:TieredStopAtLevel=4");
  }

  @Test
  void firstRunsAtOnceMakeOneArchiveAndWriteNothingBesideTheJar() throws Exception {
    for (Process run : List.of(start(), start(), start())) {
      assertThat(printed(run)).containsOnlyOnce("-jar").doesNotContain("-cp");
    }
    Path archive = archive().orElseThrow();
    assertThat(dumps()).isEqualTo(1);
    assertThat(CommandTest.filesIn(home.toRealPath())).containsExactly(archive);
    assertThat(CommandTest.filesIn(jar.getParent())).hasSize(2);
  }

  @Test
  void aNewJarOrJdkGetsANewArchiveAndOldOnesGo() throws Exception {
    List<Path> archives = new ArrayList<>(List.of(archive().orElseThrow()));
    write(jdk.resolve("lib/modules"), "17.1");
    archives.add(archive().orElseThrow());
    for (int day = 1; day <= 3; day++) {
      Files.setLastModifiedTime(jar, FileTime.fromMillis(day * 86_400_000L));
      archives.add(archive().orElseThrow());
    }
    assertThat(archives).doesNotHaveDuplicates();
    assertThat(CommandTest.filesIn(home)).hasSize(3);
  }

  @Test
  void usesNoArchiveThatOthersCouldHaveWritten() throws Exception {
    Path archive = archive().orElseThrow();
    for (Path part : List.of(archive, archive.getParent(), home)) {
      for (String open : List.of("rwxrwx---", "rwx---rwx")) {
        allow(part, open);
        assertThat(archive()).isEmpty();
      }
      allow(part, "rwx------");
      assertThat(archive()).contains(archive);
    }
    Files.createSymbolicLink(archive, Files.move(archive, folder.resolve("elsewhere")));
    assertThat(archive()).isEmpty();
  }

  @Test
  void aJdkThatCannotMakeAnArchiveIsAskedOnceADay() throws Exception {
    Path broken = write(jdk.resolve("broken"), "");
    assertThat(archive()).isEmpty();
    Files.delete(broken);
    assertThat(archive()).isEmpty();
    Files.setLastModifiedTime(CommandTest.filesIn(home).get(0), FileTime.fromMillis(0));
    assertThat(archive()).isPresent();
  }

  @Test
  void runsWithoutAHome() throws Exception {
    Files.delete(home);
    assertThat(archive()).isEmpty();
    assertThat(home).doesNotExist();
  }

  @Test
  void theRehearsalSucceeds() throws IOException {
    Path table = Rehearsal.in(home);
    assertThat(CommandTest.json("cat", table)).hasSize(1001);
  }

  private Optional<Path> archive() throws Exception {
    return printed(start()).stream()
        .filter(argument -> argument.startsWith(OPTION))
        .map(argument -> Path.of(argument.substring(OPTION.length())))
        .findAny();
  }

  private Process start(String... arguments) throws IOException {
    ProcessBuilder launcher = new ProcessBuilder(folder.resolve("link").toString());
    launcher.command().addAll(List.of(arguments));
    launcher.environment().remove("XDG_CACHE_HOME");
    launcher.environment().put("HOME", home.toString());
    launcher.environment().put("JAVA_HOME", jdk.toString());
    launcher.environment().put("DELTAIC_OPTS", "-Xmx1g -Da=*");
    return launcher.start();
  }

  private static List<String> printed(Process run) throws Exception {
    String out = new String(run.getInputStream().readAllBytes(), UTF_8);
    assertThat(run.getErrorStream()).isEmpty();
    assertThat(run.waitFor()).isZero();
    return out.lines().toList();
  }

  private int dumps() throws IOException {
    return Files.readAllLines(jdk.resolve("dumps")).size();
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static Path allow(Path path, String permissions) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
  }
}

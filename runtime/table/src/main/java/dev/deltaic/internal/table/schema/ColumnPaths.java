package dev.deltaic.internal.table.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Paths to nested columns, and their text, in which an awkward name stands in backticks. */
public final class ColumnPaths {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private ColumnPaths() {}

  /** Splits {@code a, b.c, `d.e`} into paths. */
  public static List<List<String>> parseList(String text) {
    List<List<String>> paths = new ArrayList<>();
    List<String> path = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ',';
      if (c == '`') {
        quoted = !quoted;
        name.append(quoted && i > 0 && text.charAt(i - 1) == '`' ? "`" : "");
      } else if (!quoted && (c == '.' || c == ',')) {
        path.add(name.toString());
        name.setLength(0);
        if (c == ',') {
          paths.add(List.copyOf(path));
          path.clear();
        }
      } else if (quoted || !Character.isWhitespace(c)) {
        name.append(c);
      }
    }
    return paths;
  }

  public static String spell(List<String> path) {
    return path.stream().map(name -> isPlain(name) ? name : quote(name)).collect(joining("."));
  }

  /** Whether a name can do without backticks, unless it is a keyword. */
  public static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  /** A name as SQL takes it, even if it is a keyword. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static List<String> append(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return List.copyOf(longer);
  }

  public static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }

  public static String last(List<String> path) {
    return path.get(path.size() - 1);
  }

  /** Whether a path leads to {@code start} or into it, whatever the case. */
  public static boolean startsWith(List<String> path, List<String> start) {
    return path.size() >= start.size()
        && IntStream.range(0, start.size())
            .allMatch(i -> path.get(i).equalsIgnoreCase(start.get(i)));
  }
}

package dev.deltaic.cli.load;

import java.util.List;
import java.util.stream.IntStream;

/** A row of a CSV file. Its cells share one array, as many rows wait in memory at once. */
final class CsvLine {
  private final long number;
  private final char[] text;
  private final int[] ends;

  CsvLine(long number, char[] text, int[] ends) {
    this.number = number;
    this.text = text;
    this.ends = ends;
  }

  static boolean isBlank(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isSpace(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || (c > '~' && Character.isSpaceChar(c));
  }

  boolean isBlank() {
    for (char c : text) {
      if (!isSpace(c)) {
        return false;
      }
    }
    return true;
  }

  /** The line of the file on which the row starts. */
  long number() {
    return number;
  }

  int size() {
    return ends.length;
  }

  char[] text() {
    return text;
  }

  int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }

  int end(int index) {
    return ends[index];
  }

  String cell(int index) {
    return new String(text, start(index), end(index) - start(index));
  }

  List<String> cells() {
    return IntStream.range(0, size()).mapToObj(this::cell).toList();
  }
}

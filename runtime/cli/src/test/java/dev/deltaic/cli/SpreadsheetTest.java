package dev.deltaic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTest extends CommandTest {
  private static final String SCHEMA = "name string, unit_price decimal(9,3), day date";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,unit_price,day\nZoë,1.250,2024-02-01\nAl,-1234.5,2024-03-15",
        "\ufeffname,unit_price,day\r\nZoë,1.250,2024-02-01\r\nAl,-1234.5,2024-03-15\r\n\r\n",
        "name;unit_price;day\rZoë;1,250;01.02.2024\rAl;-1.234,5;15.03.2024\r;;\r",
        "name;unit_price;day\nZoë;1.250;2024/2/1\nAl;-1234.5;2024/3/15\n",
        "DAY\tUnit Price \tName\t\n2/1/2024\t$1.25\tZoë\t\n \n3/15/2024\t($1,234.50)\tAl\t\n",
        """
        Prices, 2024

        day:,Monday
        name, unit_price, day
         Zoë , 125e-2, 1 Feb 2024
        ,,
        "Al", "1 234,5-", "March 15, 2024"
        """,
        "sep=|\nname|unit_price|day\nZoë|１.２５|2024-02-01 00:00\nAl|\u22121'234.5|15-Mar-2024\n"
      })
  void loadsTheSameAsACleanFile(String csv) throws IOException {
    load(csv, "--schema", SCHEMA);
    assertThat(rows()).containsExactly("Al,-1234.500,2024-03-15", "Zoë,1.250,2024-02-01");
  }

  @Test
  void loadsWhatEachLocaleWrites() throws IOException {
    Random random = new Random(5);
    for (String tag : List.of("en-US", "en-GB", "de-DE", "de-CH", "fr-FR", "sv-SE", "pt-BR")) {
      Locale locale = Locale.forLanguageTag(tag);
      DecimalFormat numbers = new DecimalFormat("#,##0.###", new DecimalFormatSymbols(locale));
      DateTimeFormatter dates =
          DateTimeFormatter.ofPattern(tag.equals("en-US") ? "M/d/uuuu" : "dd.MM.uuuu", locale);
      StringBuilder csv = new StringBuilder("name;unit_price;day\n");
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        BigDecimal price = BigDecimal.valueOf(random.nextInt() >> (3 + random.nextInt(28)), 3);
        LocalDate day = LocalDate.ofEpochDay(random.nextInt(30_000));
        csv.append("%s;%s;%s\n".formatted(i, numbers.format(price), dates.format(day)));
        expected.add("%s,%s,%s".formatted(i, price.toPlainString(), day));
      }
      load(csv.toString(), "--schema", SCHEMA, "--overwrite");
      assertThat(rows()).as(tag).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double        | 1,234                     | could be 1234 or 1.234
          int           | 1.000                     | could be 1.000 or 1000
          int           | 2.5                       | is not a whole number
          byte          | 128                       | is out of the range of byte
          long          | 9223372036854775808       | is out of the range of long
          long          | 1.23457E+11               | may have lost digits
          long          | 1e999999999               | is out of the range
          decimal(5,2)  | 1.0051                    | has more decimal places
          decimal(5,2)  | 1000                      | is out of the range
          decimal(5,2)  | 1e-999999999              | has more decimal places
          float         | 1e39                      | is out of the range of float
          double        | 12%                       | is not a number
          double        | 1,23,4                    | is not a number
          double        | 10²                       | is not a number
          double        | 1d                        | is not a number
          double        | --1                       | is not a number
          int           | NaN                       | is not a number
          boolean       | maybe                     | is neither true nor false
          date          | 01/02/2024                | could have the day or the month first
          date          | 1/2/24                    | is not a date
          date          | 2023-02-29                | is not a date
          date          | 45366                     | is a spreadsheet's day number
          date          | 2024-03-15 10:00          | has a time of day
          timestamp_ntz | 2024-03-15T10:00Z         | has a zone
          timestamp     | 2024-03-31 02:30          | does not exist in Europe/Berlin
          timestamp     | 2024-10-27 02:30          | happens twice
          array<int>    | [1                        | is not JSON
          """)
  void refusesWhatIsAmbiguousOrWouldChange(String type, String text, String problem)
      throws IOException {
    Path file = file("a.csv", "id,v\n1,\n2,\"" + text + "\"\n");
    assertThat(
            refusal(
                "import", table, file, "--schema", "id int, v " + type, "--zone", "Europe/Berlin"))
        .contains("a.csv, line 3, column v: '" + text + "' " + problem);
  }

  @Test
  void optionsSettleWhatTheFileDoesNot() throws IOException {
    String csv = "name;unit_price;day\nn/a;1.234;1/2/24\nTotal;1.234;\n";
    assertThat(refusal("import", table, file("a.csv", csv), "--schema", SCHEMA))
        .contains("--decimal");
    load(
        csv,
        "--schema",
        SCHEMA,
        "--decimal",
        "comma",
        "--date-format",
        "d/M/yy",
        "--null",
        "n/a",
        "--skip-footer",
        1);
    assertThat(rows()).containsExactly(",1234.000,2024-02-01");
  }

  @Test
  void readsTimesOfDay() throws IOException {
    load(
        "at\n3/15/2024 2:30 PM\n2024-03-15T14:30:01.1234567+02:00\n3/15/2024 12:00:02 am\n",
        "--schema",
        "at timestamp",
        "--zone",
        "Europe/Berlin");
    assertThat(rows())
        .containsExactly(
            "2024-03-14T23:00:02.000000Z",
            "2024-03-15T12:30:01.123456Z",
            "2024-03-15T13:30:00.000000Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,unit_price~a,1~Total,1        | line 3: The last row looks like totals
          name,unit_price~a,1~b              | line 3, column unit_price: The row ends after 1
          name,unit_price~a,1,5              | line 2, column 3: '5' has no name
          name,,day~a,b,                     | line 2, column 2: 'b' has no name
          name,NAME~a,b                      | line 1: 'name' is given twice
          name,day~"a,~b,                    | line 2: A quote is left open
          day,name~,\u3000"a"                | line 2: A special space
          a,1,2024-01-01                     | No header names any
          unit_price~$1~€2                   | line 3, column unit_price: '€2' is not in $
          day~13/1/2024~1/13/2024~1/2/2024   | line 4, column day: '1/2/2024' could have
          """)
  void refusesRowsOfTheWrongShape(String csv, String problem) throws IOException {
    assertThat(refusal("import", table, file("a.csv", csv.replace('~', '\n')), "--schema", SCHEMA))
        .contains(problem);
  }

  @Test
  void namesTheFirstProblemInTheFile() throws IOException {
    String good = "a,$1,2024-01-01\n".repeat(9000);
    List<String> problems = List.of("a,€1,\n", "a,1,x\n", "a,x,\n", "a\n", good, "\"a\"b,,\n");
    List<String> named = List.of("'€1' is not in $", "column day", "column unit_price", "ends");
    for (int i = 0; i < named.size(); i++) {
      String rest = String.join("", problems.subList(i, problems.size()));
      Path file = file("a.csv", "name,unit_price,day\n" + good + rest);
      assertThat(refusal("import", table, file, "--schema", SCHEMA))
          .contains("line 9002", named.get(i));
    }
  }

  @Test
  void aNumberMayStandForNull() throws IOException {
    load("name,unit_price\na,-999\nb,-99\n", "--schema", SCHEMA, "--null", "-999");
    assertThat(rows()).containsExactly("a,,", "b,-99.000,");
  }

  @Test
  void loadsTheTextThatCatPrints() throws IOException {
    Random random = new Random(2);
    StringBuilder csv = new StringBuilder("id,name\n");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 20_000; id++) {
      StringBuilder name = new StringBuilder();
      random
          .ints(1 + random.nextInt(5), 0, 10)
          .forEach(c -> name.append("ab ,;\"\r\n#\u2003".charAt(c)));
      csv.append("%s, \"%s\" \n".formatted(id, name.toString().replace("\"", "\"\"")));
      expected.add(name.toString());
    }
    load(csv.toString(), "--schema", "id int, name string");
    load(output("cat", table, "--format", "csv", "--raw"), "--overwrite");
    assertThat(json("cat", table).findValuesAsText("name")).isEqualTo(expected);
  }

  @Test
  void aLateValueCannotChangeHowTheFileIsRead() throws IOException {
    String start = "unit_price;day\n" + "1,5;13/1/2024\n".repeat(6000);
    assertThat(refusal("import", table, file("a.csv", start + "1.5;\n"), "--schema", SCHEMA))
        .contains("line 6002", "decimal comma");
    assertThat(refusal("import", table, file("a.csv", start + ";1/13/2024\n"), "--schema", SCHEMA))
        .contains("line 6002", "the other way round");
  }
}

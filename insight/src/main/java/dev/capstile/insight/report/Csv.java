package dev.capstile.insight.report;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lines of CSV that a spreadsheet shows as text. The caller escapes any line break or tab. */
public final class Csv {
  /**
   * Where a formula could begin: at a cell's start or, for a spreadsheet that splits at another
   * separator and so misreads the quotes, after one. Some also take the full-width signs.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?:^|(?<=[;,]))(?=[\\s\\p{Z}\"]*+[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20])");

  private Csv() {}

  /** One line, with every cell in quotes. */
  public static String line(String... cells) {
    return Stream.of(cells)
        .map(cell -> '"' + FORMULA.matcher(cell).replaceAll("'").replace("\"", "\"\"") + '"')
        .collect(Collectors.joining(","));
  }
}

package dev.capstile.app.cli.common;

import dev.capstile.internal.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Columns that line up, for {@link Terminal#print(TextTable)}. */
public final class TextTable {
  private static final String GAP = "  ";

  private final List<List<String>> rows = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();
  private String indent = "";

  /** A table whose first row is the headings, if there are any. */
  public TextTable(String... headings) {
    if (headings.length > 0) {
      row(headings);
    }
  }

  /** A hash as every table shows it: its first 12 digits. */
  public static String shortHash(String hash) {
    return hash.substring(0, Math.min(12, hash.length()));
  }

  /** Starts every line with this many spaces. */
  public TextTable indent(int spaces) {
    indent = " ".repeat(spaces);
    return this;
  }

  /** Adds a row. */
  public TextTable row(String... cells) {
    List<String> row = Stream.of(cells).map(Escapes::line).toList();
    for (int column = 0; column < row.size(); column++) {
      if (column == widths.size()) {
        widths.add(0);
      }
      widths.set(column, Math.max(widths.get(column), width(row.get(column))));
    }
    rows.add(row);
    return this;
  }

  /**
   * The rows added since this was last called. The widths are kept, so a long listing can be
   * printed piece by piece.
   */
  List<String> takeLines() {
    List<String> lines = rows.stream().map(this::line).toList();
    rows.clear();
    return lines;
  }

  private String line(List<String> row) {
    var line = new StringBuilder(indent);
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      line.append(cell).repeat(' ', widths.get(column) - width(cell)).append(GAP);
    }
    return line.toString().stripTrailing();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}

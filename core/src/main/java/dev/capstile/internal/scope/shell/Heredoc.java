package dev.capstile.internal.scope.shell;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A heredoc whose text is still to come, after the end of the current line.
 *
 * @param effects takes what expanding the text runs
 */
record Heredoc(String delimiter, boolean quoted, boolean stripsTabs, List<Statement> effects) {
  private static final Pattern EXPANDS = Pattern.compile("[$`\\\\\n]");

  /** Reads what follows {@code <<}. */
  static Heredoc start(Cursor in, List<Statement> effects) {
    boolean stripsTabs = in.take("-");
    in.skipBlanks();
    var delimiter = new StringBuilder();
    boolean quoted = false;
    while (!Cursor.endsWord(in.peek())) {
      char c = in.next();
      switch (c) {
        case '\'', '"' -> delimiter.append(in.rawUntil(c));
        case '\\' -> delimiter.append(in.nextRaw());
        default -> delimiter.append(c);
      }
      quoted |= c == '\'' || c == '"' || c == '\\';
    }
    UnreadableLine.unless(!delimiter.isEmpty() && !EXPANDS.matcher(delimiter).find());
    return new Heredoc(delimiter.toString(), quoted, stripsTabs, effects);
  }

  /** Reads the text. As in bash, the end of the line will do for a missing delimiter. */
  void finish(Cursor in, boolean bash, boolean inSubstitution) {
    var text = new StringBuilder();
    while (!in.atEnd()) {
      String line = nextLine(in, bash);
      String stripped = stripsTabs ? line.replaceFirst("^\t++", "") : line;
      if (stripped.equals(delimiter) || line.equals(delimiter)) {
        break;
      }
      // Bash ends both the heredoc and the substitution at a line like "EOF)".
      UnreadableLine.unless(
          !(inSubstitution && stripped.startsWith(delimiter) && line.contains(")")));
      text.append(line).append('\n');
    }
    if (!quoted) {
      new WordReader(in.nested(text.toString()), bash, effects).quoted(Cursor.END);
    }
  }

  private String nextLine(Cursor in, boolean bash) {
    var line = new StringBuilder();
    while (true) {
      String part = in.restOfLine();
      line.append(part);
      if (in.atEnd()) {
        return line.toString();
      }
      in.nextRaw();
      if (quoted || !endsInEscape(part)) {
        return line.toString();
      }
      // Other shells look for the delimiter before they join the lines.
      UnreadableLine.unless(bash);
      line.setLength(line.length() - 1);
    }
  }

  private static boolean endsInEscape(String line) {
    int start = line.length();
    while (start > 0 && line.charAt(start - 1) == '\\') {
      start--;
    }
    return (line.length() - start) % 2 == 1;
  }
}

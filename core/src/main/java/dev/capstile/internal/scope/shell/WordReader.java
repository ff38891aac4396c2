package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.Statement.Arithmetic;
import dev.capstile.internal.scope.shell.Statement.Assignment;
import dev.capstile.internal.scope.shell.Statement.Subshell;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads words: their quotes, escapes and expansions. */
final class WordReader {
  private static final String SPECIAL = "*?[{,}";
  private static final String MARKS =
      "" + Word.STAR + Word.QUESTION + Word.BRACKET + Word.OPEN + Word.COMMA + Word.CLOSE;

  /** How agents pass a message of several lines. Its value is known before it runs. */
  private static final Pattern QUOTED_TEXT =
      Pattern.compile("\\s*+cat +<< ?(['\"])(\\w++)\\1\\n(.*?)\\n\\2\\n\\s*+\\)", Pattern.DOTALL);

  private final Cursor in;
  private final boolean bash;
  private final List<Statement> effects;

  /**
   * Reads at a cursor.
   *
   * @param effects takes what expanding the words runs, calculates or sets
   */
  WordReader(Cursor in, boolean bash, List<Statement> effects) {
    this.in = in;
    this.bash = bash;
    this.effects = effects;
  }

  static boolean startsWord(Cursor in) {
    return !Cursor.endsWord(in.peek()) || in.sees("<(") || in.sees(">(");
  }

  /** The words that the next one stands for. */
  List<Word> words() {
    UnreadableLine.unless(startsWord(in));
    return BraceExpansion.of(marked());
  }

  /** The next word, which may be empty, in a place where braces are plain text. */
  Word value() {
    return BraceExpansion.unexpanded(marked());
  }

  private String marked() {
    var word = new StringBuilder();
    if (in.peek() == '~') {
      String token = in.token();
      in.next();
      word.append(token.equals("~") || token.startsWith("~/") ? Word.TILDE : Word.TEXT);
    }
    while (startsWord(in)) {
      char c = in.next();
      switch (c) {
        case '\\' -> word.append(in.atEnd() ? c : in.nextRaw());
        case '\'' -> word.append(in.rawUntil('\''));
        case '"' -> word.append(quoted('"'));
        case '`' -> word.append(backquoted(false));
        case '$' -> word.append(expansion(false));
        case '<', '>' -> {
          in.expect("(");
          substitution();
          word.append("/dev/fd/63");
        }
        default -> word.append(SPECIAL.indexOf(c) < 0 ? c : MARKS.charAt(SPECIAL.indexOf(c)));
      }
    }
    return word.toString();
  }

  /** Reads to the closing double quote or, for {@link Cursor#END}, to the end of a heredoc. */
  String quoted(char end) {
    var text = new StringBuilder();
    while (in.peek() != end) {
      char c = in.next();
      switch (c) {
        case '\\' -> {
          char escaped = in.nextRaw();
          text.append("$`\\\"".indexOf(escaped) < 0 ? "\\" : "").append(escaped);
        }
        case '`' -> text.append(backquoted(end == '"'));
        case '$' -> text.append(expansion(true));
        default -> text.append(c);
      }
    }
    if (end != Cursor.END) {
      in.next();
    }
    return text.toString();
  }

  /** Reads what follows a dollar sign. */
  private String expansion(boolean quoted) {
    in.enter();
    String value = expanded(quoted);
    in.leave();
    return quoted ? value : value.replace(Word.TEXT, Word.WORDS);
  }

  private String expanded(boolean quoted) {
    if (in.take("((")) {
      arithmetic();
      return String.valueOf(Word.TEXT);
    }
    if (in.take("(")) {
      return valueOfOutput(substitution(), quoted);
    }
    if (in.take("{")) {
      return braced();
    }
    if (!quoted && in.take("'")) {
      return withEscapes(in.rawUntil('\''));
    }
    if (!quoted && in.take("\"")) {
      UnreadableLine.unless(bash);
      return quoted('"');
    }
    UnreadableLine.unless(in.peek() != '[');
    String name = name();
    return name.isEmpty() ? "$" : valueOfVariable(name);
  }

  private String name() {
    if ("@*#?-$!0123456789".indexOf(in.peek()) >= 0) {
      return String.valueOf(in.next());
    }
    var name = new StringBuilder();
    while (in.peek() == '_' || (in.peek() < 128 && Character.isLetterOrDigit(in.peek()))) {
      name.append(in.next());
    }
    return name.toString();
  }

  private static String valueOfVariable(String name) {
    return String.valueOf(
        switch (name) {
          case "HOME" -> Word.HOME;
          case "PWD" -> Word.FOLDER;
          case "@" -> Word.WORDS;
          default -> Word.TEXT;
        });
  }

  private static String valueOfOutput(String source, boolean quoted) {
    Matcher text = QUOTED_TEXT.matcher(source);
    if (quoted && text.matches() && text.group(3).lines().noneMatch(text.group(2)::equals)) {
      return text.group(3).replaceFirst("(?<!\\n)\\n++\\z", "");
    }
    return String.valueOf(source.equals("pwd)") ? Word.FOLDER : Word.TEXT);
  }

  /**
   * Reads the commands after an opening parenthesis, and returns their text with the closing one.
   */
  private String substitution() {
    int start = in.position();
    effects.add(new Subshell(new LineParser(in, bash).substitution()));
    return in.rawSince(start);
  }

  private char backquoted(boolean inDoubleQuotes) {
    String escapable = inDoubleQuotes ? "$`\\\"" : "$`\\";
    var line = new StringBuilder();
    for (char c = in.next(); c != '`'; c = in.next()) {
      if (c == '\\') {
        char escaped = in.nextRaw();
        line.append(escapable.indexOf(escaped) < 0 ? "\\" : "").append(escaped);
      } else {
        line.append(c);
      }
    }
    effects.add(new Subshell(new LineParser(in.nested(line.toString()), bash).wholeLine()));
    return inDoubleQuotes ? Word.TEXT : Word.WORDS;
  }

  /** Reads to the end of {@code ((…))}. */
  void arithmetic() {
    var expression = new StringBuilder();
    for (int open = 0; open > 0 || in.peek() != ')'; ) {
      char c = in.next();
      open += c == '(' ? 1 : c == ')' ? -1 : 0;
      expression.append(c);
    }
    in.expect("))");
    calculates(expression.toString());
  }

  private void calculates(String expression) {
    UnreadableLine.unless(LineVariables.isPlainArithmetic(expression));
    effects.add(new Arithmetic(expression));
  }

  /** Reads to the end of a parameter in braces. */
  private String braced() {
    boolean length = !in.sees("#}") && in.take("#");
    String name = name();
    // ${!x} and ${x@P} take a variable's value for code.
    UnreadableLine.unless(!name.isEmpty() && (!name.equals("!") || in.sees("}")));
    if (!length && in.take("}")) {
      return valueOfVariable(name);
    }
    boolean several = in.take("[@]") || name.equals("@");
    if (!in.take("[*]") && in.take("[")) {
      calculates(in.rawUntil(']'));
    }
    boolean colon = in.take(":");
    if (colon && "-=?+".indexOf(in.peek()) < 0) {
      calculates(in.rawUntil('}'));
    } else {
      UnreadableLine.unless("}-=?+#%/^,".indexOf(in.peek()) >= 0);
      if (in.peek() == '=') {
        effects.add(new Assignment(name, List.of(Word.UNKNOWN), true));
      }
      several |= operand().indexOf(Word.WORDS) >= 0;
    }
    return String.valueOf(several ? Word.WORDS : Word.TEXT);
  }

  /** Reads to the brace that ends a default value or a pattern, and returns its expansions. */
  private String operand() {
    var values = new StringBuilder();
    for (char c = in.next(); c != '}'; c = in.next()) {
      switch (c) {
        case '\\' -> in.nextRaw();
        case '"' -> values.append(quoted('"'));
        case '$' -> values.append(expansion(true));
        // Whether these quote or run anything here depends on the operator and the shell.
        case '\'' -> UnreadableLine.unless(in.rawUntil('\'').matches("[^$`\"\\\\}]*+"));
        case '<', '>' -> UnreadableLine.unless(in.peek() != '(');
        case '`' -> values.append(backquoted(false));
        default -> {}
      }
    }
    return values.toString();
  }

  /** The value of {@code $'…'}. Only the usual escapes are worked out. */
  private String withEscapes(String text) {
    UnreadableLine.unless(bash);
    var value = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\\') {
        // Shells disagree on whether \' ends the text.
        UnreadableLine.unless(++i < text.length());
        int known = "ntr\\\"".indexOf(text.charAt(i));
        if (known < 0) {
          UnreadableLine.unless(!text.endsWith("\\"));
          return value.append(Word.TEXT).toString();
        }
        value.append("\n\t\r\\\"".charAt(known));
      } else {
        value.append(text.charAt(i));
      }
    }
    return value.toString();
  }
}

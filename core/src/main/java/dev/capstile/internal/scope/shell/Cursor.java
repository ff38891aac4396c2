package dev.capstile.internal.scope.shell;

/**
 * A place in a line. As in bash, a backslash and the line break after it are passed over, except by
 * the methods that say that they read raw text.
 */
final class Cursor {
  /** What {@link #peek} gives after the last character. No line that is read holds one. */
  static final char END = 0;

  private static final String WORD_ENDS = " \t\n;&|()<>" + END;

  /** Longer than any reserved word, file descriptor or usual name of a variable. */
  private static final int MAX_TOKEN = 256;

  private final String text;
  private int at;
  private int depth;

  Cursor(String text, int depth) {
    this.text = text;
    this.depth = depth;
  }

  /** A cursor on text that is nested at this place. */
  Cursor nested(String inner) {
    return new Cursor(inner, depth);
  }

  static boolean endsWord(char c) {
    return WORD_ENDS.indexOf(c) >= 0;
  }

  char peek() {
    while (text.startsWith("\\\n", at)) {
      at += 2;
    }
    return at < text.length() ? text.charAt(at) : END;
  }

  char next() {
    peek();
    return nextRaw();
  }

  char nextRaw() {
    UnreadableLine.unless(at < text.length());
    return text.charAt(at++);
  }

  /** Moves past {@code expected} if that comes next. */
  boolean take(String expected) {
    int start = at;
    for (int i = 0; i < expected.length(); i++, at++) {
      if (peek() != expected.charAt(i)) {
        at = start;
        return false;
      }
    }
    return true;
  }

  boolean sees(String expected) {
    int start = at;
    boolean found = take(expected);
    at = start;
    return found;
  }

  void expect(String expected) {
    UnreadableLine.unless(take(expected));
  }

  /** The text up to the next blank or operator, with its quotes. Does not move. */
  String token() {
    int start = at;
    var token = new StringBuilder();
    while (!endsWord(peek()) && token.length() < MAX_TOKEN) {
      token.append(next());
    }
    at = start;
    return token.toString();
  }

  /** The raw text before the next {@code end}, and moves past that. */
  String rawUntil(char end) {
    int found = text.indexOf(end, at);
    UnreadableLine.unless(found >= 0);
    String passed = text.substring(at, found);
    at = found + 1;
    return passed;
  }

  /** The raw text up to the end of the line, where it stops. */
  String restOfLine() {
    int start = at;
    int found = text.indexOf('\n', at);
    at = found < 0 ? text.length() : found;
    return text.substring(start, at);
  }

  boolean atEnd() {
    return at >= text.length();
  }

  int position() {
    return at;
  }

  String rawSince(int position) {
    return text.substring(position, at);
  }

  /** Moves past blanks and a comment. */
  void skipBlanks() {
    while (peek() == ' ' || peek() == '\t') {
      at++;
    }
    if (peek() == '#') {
      restOfLine();
    }
  }

  void enter() {
    LineTooLarge.check(++depth, ShellLine.MAX_DEPTH, "levels of nesting");
  }

  void leave() {
    depth--;
  }
}

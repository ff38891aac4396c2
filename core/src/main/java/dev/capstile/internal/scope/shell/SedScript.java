package dev.capstile.internal.scope.shell;

import java.util.ArrayList;
import java.util.List;

/** Finds what a sed script does beside editing text: sed can run commands and open other files. */
final class SedScript {
  private final String text;
  private int at;

  final List<String> reads = new ArrayList<>();
  final List<String> writes = new ArrayList<>();
  private boolean mayRunCommands;

  SedScript(String text) {
    this.text = text;
    try {
      while (skip(" \t\n;}")) {
        command();
      }
    } catch (UnreadableLine e) {
      mayRunCommands = true;
    }
  }

  /** True also for a script that is not understood. */
  boolean mayRunCommands() {
    return mayRunCommands;
  }

  private void command() {
    while (skip("0123456789$,~+! \tIM") && (peek() == '/' || peek() == '\\')) {
      delimited(next() == '/' ? '/' : next(), true);
    }
    char command = next();
    switch (command) {
      case 's' -> substitution();
      case 'y' -> {
        char delimiter = next();
        delimited(delimiter, false);
        delimited(delimiter, false);
      }
      case 'a', 'i', 'c' -> {
        while (at < text.length() && peek() != '\n') {
          at += peek() == '\\' ? 2 : 1;
        }
      }
      case 'r', 'R' -> reads.add(until("\n"));
      case 'w', 'W' -> writes.add(until("\n"));
      case '#' -> until("\n");
      case ':', 'b', 't', 'T' -> {
        skip(" \t");
        until("\n; \t");
      }
      case 'q', 'Q', 'l' -> skip(" 0123456789");
      default -> UnreadableLine.unless("{=dDgGhHnNpPxzF".indexOf(command) >= 0);
    }
  }

  private void substitution() {
    char delimiter = next();
    delimited(delimiter, true);
    delimited(delimiter, false);
    // A flag e or w that follows is read as the command of that name, which does the same.
    skip("gpiImM0123456789 \t");
  }

  private void delimited(char delimiter, boolean regex) {
    for (char c = next(); c != delimiter; c = next()) {
      if (c == '\\') {
        next();
      } else if (regex && c == '[') {
        bracketExpression();
      }
    }
  }

  /** The delimiter is an ordinary character in here. */
  private void bracketExpression() {
    at += peek() == '^' ? 1 : 0;
    at += peek() == ']' ? 1 : 0;
    for (char c = next(); c != ']'; c = next()) {
      if (c == '[' && ":.=".indexOf(peek()) >= 0) {
        int end = text.indexOf(next() + "]", at);
        UnreadableLine.unless(end >= 0);
        at = end + 2;
      }
    }
  }

  private String until(String ends) {
    int start = at;
    while (at < text.length() && ends.indexOf(peek()) < 0) {
      at++;
    }
    return text.substring(start, at).stripLeading();
  }

  /** Whether any text is left after these characters. */
  private boolean skip(String characters) {
    while (at < text.length() && characters.indexOf(peek()) >= 0) {
      at++;
    }
    return at < text.length();
  }

  private char peek() {
    UnreadableLine.unless(at < text.length());
    return text.charAt(at);
  }

  private char next() {
    char c = peek();
    at++;
    return c;
  }
}

package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import java.util.List;

/**
 * A word with its quotes removed. What the shell has yet to expand stands in it as a mark. The
 * marks are Unicode's noncharacters, and a line that holds one itself is not read.
 */
record Word(String marked) {
  /** Unknown text within one word, as from {@code "$X"}. */
  static final char TEXT = '\uFDD0';

  /** Unknown text that may be any number of words, as from {@code $X}. */
  static final char WORDS = '\uFDD1';

  // These stand for the characters *?[{,}~ where they are not quoted.
  static final char STAR = '\uFDD2';
  static final char QUESTION = '\uFDD3';
  static final char BRACKET = '\uFDD4';
  static final char OPEN = '\uFDD5';
  static final char COMMA = '\uFDD6';
  static final char CLOSE = '\uFDD7';
  static final char TILDE = '\uFDD8';

  // $HOME and $PWD: unknown to a rule on the command, but plain enough to find the file.
  static final char HOME = '\uFDD9';
  static final char FOLDER = '\uFDDA';

  static final Word UNKNOWN = new Word(String.valueOf(WORDS));

  static boolean isMark(int c) {
    return c >= TEXT && c <= FOLDER;
  }

  static List<String> texts(List<Word> words) {
    return words.stream().map(Word::text).toList();
  }

  boolean has(char mark) {
    return marked.indexOf(mark) >= 0;
  }

  boolean isKnown() {
    return marked.chars().noneMatch(c -> isMark(c) && c != TILDE);
  }

  boolean isPattern() {
    return has(STAR) || has(QUESTION) || has(BRACKET);
  }

  /** Whether a variable or a command supplies some of it. */
  boolean isUnknown() {
    return has(TEXT) || has(WORDS);
  }

  /** Whether it stays one word, whatever its value. */
  boolean isSingle() {
    return !has(WORDS) && !isPattern();
  }

  boolean isOption() {
    return marked.length() > 1 && marked.charAt(0) == '-';
  }

  /** The word as a program gets it if the shell finds no file that matches it. */
  String glob() {
    return new Word(marked.replace(STAR, '*').replace(QUESTION, '?').replace(BRACKET, '[')).text();
  }

  /** The word as a number that limits something, or no limit if it is none. */
  int asLimit() {
    return marked.matches("\\d{1,9}") ? Integer.parseInt(marked) : Integer.MAX_VALUE;
  }

  /** The word as a segment of a {@code command:} resource. */
  String text() {
    if (has(WORDS)) {
      return Resource.UNKNOWN_WORDS;
    }
    var text = new StringBuilder();
    for (int i = 0; i < marked.length(); i++) {
      char c = marked.charAt(i);
      switch (c) {
        case TILDE -> text.append('~');
        case TEXT, HOME, FOLDER -> text.append(Resource.UNKNOWN_TEXT);
        case STAR, QUESTION -> text.append(Resource.UNKNOWN_WORDS);
        case BRACKET -> {
          text.append(Resource.UNKNOWN_WORDS);
          i = Math.max(i, marked.lastIndexOf(']'));
        }
        default -> text.append(c);
      }
    }
    return text.toString();
  }
}

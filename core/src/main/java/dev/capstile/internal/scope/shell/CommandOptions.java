package dev.capstile.internal.scope.shell;

import dev.capstile.internal.text.WordSets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A command's options and operands in their order, as GNU's getopt takes them apart. */
final class CommandOptions {
  static final String OPERAND = "";

  /**
   * An option or an operand.
   *
   * @param name as in {@code -r} or {@code --include}, or {@link #OPERAND}
   * @param value empty if it has none
   * @param last the index of its last word
   */
  record Item(String name, Word value, int last) {
    /** Whether its name is one of these, which have spaces between them. */
    boolean is(String names) {
      return !name.isEmpty() && (" " + names + " ").contains(" " + name + " ");
    }
  }

  private static final Word NO_VALUE = new Word("");

  final List<Item> items = new ArrayList<>();
  private final List<Word> words;
  private final Set<String> known;
  private int at;

  /**
   * Reads the arguments.
   *
   * @param syntax the options that take a value, each with a {@code =} after it, and the other long
   *     ones that matter
   * @param abbreviates whether the start of a long option stands for all of it
   */
  CommandOptions(List<Word> words, String syntax, boolean abbreviates) {
    this.words = words;
    this.known = WordSets.of(syntax);
    for (boolean ended = false; at < words.size(); at++) {
      String text = words.get(at).marked();
      if (ended || !words.get(at).isOption()) {
        items.add(new Item(OPERAND, words.get(at), at));
      } else if (text.startsWith("--")) {
        ended = text.equals("--");
        addLong(text, abbreviates && !ended);
      } else {
        addShort(text);
      }
    }
  }

  boolean has(String names) {
    return items.stream().anyMatch(item -> item.is(names));
  }

  List<Item> all(String names) {
    return items.stream().filter(item -> item.is(names)).toList();
  }

  List<Word> operands() {
    return items.stream().filter(item -> item.name().equals(OPERAND)).map(Item::value).toList();
  }

  /** The operands of a search, whose first one is its pattern unless an option gives that. */
  List<Word> operandsAfterPattern() {
    List<Word> operands = operands();
    return operands.isEmpty() || hasPatternOption()
        ? operands
        : operands.subList(1, operands.size());
  }

  boolean hasPatternOption() {
    return has("-e -f --regexp --file");
  }

  private void addLong(String text, boolean abbreviates) {
    String[] parts = text.split("=", 2);
    String name = parts[0];
    if (abbreviates && !known.contains(name) && !known.contains(name + "=")) {
      // If several options start that way, the program refuses to run.
      name =
          known.stream()
              .filter(option -> option.startsWith(parts[0]))
              .sorted()
              .findFirst()
              .orElse(name)
              .replace("=", "");
    }
    if (parts.length == 2) {
      items.add(new Item(name, new Word(parts[1]), at));
    } else {
      add(name);
    }
  }

  private void addShort(String text) {
    for (int i = 1; i < text.length(); i++) {
      String name = "-" + text.charAt(i);
      if (known.contains(name + "=") && i + 1 < text.length()) {
        items.add(new Item(name, new Word(text.substring(i + 1)), at));
        return;
      }
      add(name);
    }
  }

  private void add(String name) {
    Word value = NO_VALUE;
    if (known.contains(name + "=") && at + 1 < words.size()) {
      // The shell may put any of the matching files in the place of a pattern.
      value = words.get(++at).isPattern() ? Word.UNKNOWN : words.get(at);
    }
    items.add(new Item(name, value, at));
  }
}

package dev.capstile.internal.scope.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The arguments of sed, taken apart.
 *
 * @param script all its pieces, a line each
 */
record SedArguments(Word script, List<Word> scriptFiles, List<Word> files, boolean inPlace) {
  private static final Pattern WITH_VALUE =
      Pattern.compile("(?s)-[nrEsuz]*+([efl])(.+)?|--([efl])(?:x|i(?!n-p))?[a-z-]*+(?:=(.*))?");

  static SedArguments of(List<Word> arguments) {
    List<String> scripts = new ArrayList<>();
    List<Word> scriptFiles = new ArrayList<>();
    List<Word> operands = new ArrayList<>();
    boolean inPlace = false;
    for (int i = 0; i < arguments.size(); i++) {
      String text = arguments.get(i).marked();
      Matcher option = WITH_VALUE.matcher(text);
      if (option.matches() && !text.startsWith("--fo")) {
        int group = option.group(1) == null ? 3 : 1;
        String value = option.group(group + 1);
        if (value == null) {
          value = ++i < arguments.size() ? arguments.get(i).marked() : "";
        }
        switch (option.group(group)) {
          case "e" -> scripts.add(value);
          case "f" -> scriptFiles.add(new Word(value));
          default -> {}
        }
      } else if (arguments.get(i).isOption()) {
        inPlace |= text.matches("(?s)-[a-zE]*[iI].*|--i.*");
      } else if (!text.isEmpty()) {
        // An empty word is the suffix that -i takes on macOS.
        operands.add(arguments.get(i));
      }
    }
    if (scripts.isEmpty() && scriptFiles.isEmpty() && !operands.isEmpty()) {
      scripts.add(operands.removeFirst().marked());
    }
    return new SedArguments(new Word(String.join("\n", scripts)), scriptFiles, operands, inPlace);
  }
}

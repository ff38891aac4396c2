package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Programs that start the command in their arguments. */
final class Wrappers {
  /**
   * How a wrapper is called. With any other option, its command cannot be told.
   *
   * @param flags the options that are complete in one word
   * @param withValue the options whose value is the next word
   * @param operands how many words come between the options and the command
   */
  private record Syntax(Pattern flags, Pattern withValue, int operands) {
    Syntax(String flags, String withValue, int operands) {
      this(Pattern.compile(flags), Pattern.compile(withValue), operands);
    }
  }

  private static final Syntax PLAIN = new Syntax("", "", 0);
  private static final Syntax SUDO = new Syntax("-[nEHk]++", "-[ug]", 0);

  private static final Map<String, Syntax> KNOWN =
      Map.ofEntries(
          Map.entry("builtin", PLAIN),
          Map.entry("busybox", PLAIN),
          Map.entry("command", new Syntax("-p", "", 0)),
          Map.entry("doas", SUDO),
          Map.entry("env", new Syntax("-[i0]?|--ignore-environment|--unset=.+", "-u|--unset", 0)),
          Map.entry("exec", new Syntax("-[cl]", "", 0)),
          Map.entry("ionice", new Syntax("-t|-[cn]\\d", "-[cn]", 0)),
          Map.entry("nice", new Syntax("-n?-?\\d+|--adjustment=.+", "-n|--adjustment", 0)),
          Map.entry("nohup", PLAIN),
          Map.entry("setsid", new Syntax("-[cfw]++", "", 0)),
          Map.entry("stdbuf", new Syntax("-[ioe].+", "-[ioe]", 0)),
          Map.entry("sudo", SUDO),
          Map.entry("time", new Syntax("-[pvl]", "-f", 0)),
          Map.entry(
              "timeout",
              new Syntax(
                  "-v|-[ks].+|--(?:foreground|preserve-status|verbose|(?:signal|kill-after)=.+)",
                  "-[ks]|--signal|--kill-after",
                  1)),
          Map.entry(
              "xargs",
              new Syntax(
                  "-[0rtx]++|-[0rtx]*+[nLPsd].+|-I.+|-i|--(?:null|no-run-if-empty|verbose"
                      + "|(?:max-args|max-procs|delimiter)=.+)",
                  "-[0rtx]*+[nLPsdEa]|-I",
                  0)));

  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");

  /**
   * A wrapper's arguments, taken apart.
   *
   * @param own the wrapper's own arguments
   * @param variables each {@code NAME=value} that it sets for the command
   */
  record Wrapped(List<Word> own, List<Word> variables, List<List<Word>> commands) {}

  private Wrappers() {}

  static boolean isWrapper(String program) {
    return KNOWN.containsKey(program) || program.equals("find");
  }

  /** A command that cannot be told is given as one unknown word. */
  static Wrapped unwrap(String program, List<Word> arguments) {
    Syntax syntax = KNOWN.get(program);
    if (syntax == null) {
      return find(arguments);
    }
    if (asksOnly(program, Word.texts(arguments))) {
      return new Wrapped(List.of(), List.of(), List.of());
    }
    int at = 0;
    while (at < arguments.size() && arguments.get(at).marked().startsWith("-")) {
      String option = arguments.get(at++).marked();
      if (option.equals("--")) {
        break;
      } else if (syntax.withValue().matcher(option).matches()) {
        at++;
      } else if (!syntax.flags().matcher(option).matches()) {
        return unknown(arguments);
      }
    }
    int variablesStart = Math.min(arguments.size(), at + syntax.operands());
    int start = variablesStart;
    while (program.matches("env|sudo")
        && start < arguments.size()
        && arguments.get(start).has('=')) {
      start++;
    }
    if (!arguments.subList(0, start).stream().allMatch(Word::isSingle)) {
      return unknown(arguments);
    }
    List<Word> own = arguments.subList(0, variablesStart);
    List<Word> command = arguments.subList(start, arguments.size());
    return new Wrapped(
        own,
        arguments.subList(variablesStart, start),
        command.isEmpty()
            ? List.of()
            : List.of(program.equals("xargs") ? withInput(own, command) : command));
  }

  private static boolean asksOnly(String program, List<String> arguments) {
    return !arguments.isEmpty()
        && arguments.getFirst().matches(program.equals("command") ? "-[vV]" : "--help|--version");
  }

  private static Wrapped unknown(List<Word> arguments) {
    return new Wrapped(arguments, List.of(), List.of(List.of(Word.UNKNOWN)));
  }

  /** The command of {@code xargs}, with unknown words where its input goes. */
  private static List<Word> withInput(List<Word> options, List<Word> command) {
    List<Word> words = new ArrayList<>(command);
    boolean appends = true;
    for (int i = 0; i < options.size(); i++) {
      String option = options.get(i).marked();
      if (option.startsWith("-I") || option.equals("-i")) {
        String place =
            option.equals("-i")
                ? "{}"
                : option.equals("-I") ? options.get(++i).marked() : option.substring(2);
        if (place.isEmpty() || !new Word(place).isKnown()) {
          return List.of(Word.UNKNOWN);
        }
        words.replaceAll(word -> new Word(word.marked().replace(place, "" + Word.TEXT)));
        appends = false;
      } else {
        // After -I, these switch xargs back to appending.
        appends |= option.matches("-[0rtx]*+[nL].*|--max-args.*");
      }
    }
    if (appends) {
      words.add(Word.UNKNOWN);
    }
    return words;
  }

  private static Wrapped find(List<Word> arguments) {
    List<Word> own = new ArrayList<>();
    List<List<Word>> commands = new ArrayList<>();
    for (int at = 0; at < arguments.size(); at++) {
      Word word = arguments.get(at);
      own.add(word);
      if (mayBeAction(arguments, at)) {
        return unknown(arguments);
      }
      if (FIND_ACTIONS.contains(word.marked())) {
        List<Word> command = new ArrayList<>();
        while (++at < arguments.size() && !endsAction(arguments, at)) {
          command.add(withFoundFile(arguments.get(at)));
          // The action may have ended at an unknown word, or have been the value of a test.
          if (FIND_ACTIONS.contains(arguments.get(at).marked())
              || arguments.get(at).has(Word.WORDS)) {
            return unknown(arguments);
          }
        }
        commands.add(command);
      }
    }
    return new Wrapped(own, List.of(), commands);
  }

  /** A found file's path starts with a starting point, so it is never an option. */
  private static Word withFoundFile(Word word) {
    return new Word(word.marked().replace("{}", "./" + Word.TEXT));
  }

  private static boolean endsAction(List<Word> arguments, int at) {
    String text = arguments.get(at).marked();
    return text.equals(";") || (text.equals("+") && arguments.get(at - 1).marked().equals("{}"));
  }

  /** Whether an unknown word could start an action, which needs a later word to end it. */
  private static boolean mayBeAction(List<Word> arguments, int at) {
    Word word = arguments.get(at);
    return word.has(Word.WORDS)
        || (couldBe(word, "-exec")
            && !(word.isSingle() && isValue(arguments, at))
            && arguments.stream()
                .skip(at + 1L)
                .anyMatch(later -> later.marked().matches("[;+]") || couldBe(later, ";")));
  }

  private static boolean couldBe(Word unknown, String text) {
    return !unknown.isKnown()
        && !unknown.has(Word.HOME)
        && !unknown.has(Word.FOLDER)
        && Glob.ofUnknownWord(unknown.text()).matches(text, false);
  }

  /** Whether the word surely is the value of a test, as in {@code -name WORD}. */
  private static boolean isValue(List<Word> arguments, int at) {
    return at > 0
        && arguments.get(at - 1).marked().matches("-i?(?:name|path|regex)")
        && (at == 1
            || !arguments.get(at - 2).isOption()
            || arguments.get(at - 2).marked().matches("-[oa]|-not"));
  }
}

package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.text.WordSets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a command's first word says about it. */
final class ProgramNames {
  private static final Pattern SYSTEM_FOLDER = Pattern.compile("^(/usr(/local)?)?/bin/(?=[^/]+$)");
  private static final Pattern SHELL = Pattern.compile("(?:a|ba|da|k|z)?sh");
  private static final Pattern SHELL_FLAGS =
      Pattern.compile("[-+][celuxvnf]*+o?|--(?:login|norc|noprofile)");
  private static final Pattern STREAM =
      Pattern.compile("(?s)(?:.*/)?(?:dev|proc)/.*|(?:.*/)?stdin|[-\\d]");

  /** These run text as commands, in ways that are not followed here. */
  private static final Set<String> RUN_TEXT =
      WordSets.of(
          "eval trap alias let mapfile readarray compgen enable fc su chroot flock watch script"
              + " parallel fish csh tcsh nocorrect noglob repeat coproc");

  /**
   * How a shell is started.
   *
   * @param line what follows {@code -c}; null if it runs a file
   */
  record ShellStart(@Nullable String line) {}

  private ProgramNames() {}

  /** The name by which a program is known, wherever it lies. */
  static String name(Word program) {
    String text = program.text();
    return text.equals(".") ? "source" : text.substring(text.lastIndexOf('/') + 1);
  }

  /** Whether the word is a builtin, or a program that the system or the PATH provides. */
  static boolean isInstalled(Word program) {
    return !SYSTEM_FOLDER.matcher(program.text()).replaceFirst("").contains("/");
  }

  /** A relative path starts with a dot, so that {@code ls/x} is never taken for {@code ls}. */
  static Resource command(List<Word> words) {
    String program = words.getFirst().text();
    List<String> segments = new ArrayList<>();
    if (isInstalled(words.getFirst())) {
      segments.add(name(words.getFirst()));
    } else if (program.matches("(?s)[/~].*|(?:.*/)?\\.\\./.*|.*//.*")) {
      // One segment, so that a rule on ./** does not reach out of the folder.
      segments.add(program);
    } else {
      segments.add(".");
      segments.addAll(List.of(program.replaceFirst("^\\./", "").split("/", -1)));
    }
    segments.addAll(Word.texts(words.subList(1, words.size())));
    return new Resource(Resource.COMMAND, segments);
  }

  static boolean isShell(String name) {
    return SHELL.matcher(name).matches();
  }

  /** Whether the command may run others that the line does not show. */
  static boolean hidesCommands(String name, List<Word> arguments) {
    List<String> texts = Word.texts(arguments);
    return switch (name) {
      case "source" -> arguments.isEmpty() || !isScript(arguments.getFirst());
      case "hash" -> !texts.stream().allMatch(text -> text.matches("-r|\\w[\\w.-]*+"));
      case "test", "[" -> testsSubscript(arguments);
      default -> RUN_TEXT.contains(name) || (isShell(name) && shellStart(arguments) == null);
    };
  }

  /** {@code test -v 'a[$(cmd)]'} runs the command. */
  private static boolean testsSubscript(List<Word> arguments) {
    for (int i = 0; i + 1 < arguments.size(); i++) {
      if (arguments.get(i).marked().equals("-v")
          && !LineVariables.isName(arguments.get(i + 1).marked())) {
        return true;
      }
    }
    return false;
  }

  /** Null if the shell reads its input, or what it runs is not known. */
  static @Nullable ShellStart shellStart(List<Word> arguments) {
    boolean runsLine = false;
    for (int i = 0; i < arguments.size(); i++) {
      Word word = arguments.get(i);
      String text = word.marked();
      if (text.equals("--version")) {
        return new ShellStart(null);
      } else if (!text.startsWith("-") && !text.startsWith("+")) {
        if (runsLine) {
          return word.isKnown() ? new ShellStart(word.text()) : null;
        }
        return isScript(word) ? new ShellStart(null) : null;
      } else if (text.length() < 2 || !SHELL_FLAGS.matcher(text).matches()) {
        return null;
      } else if (!text.startsWith("--")) {
        runsLine |= text.contains("c");
        if (text.endsWith("o")
            && (++i == arguments.size()
                || !arguments.get(i).marked().matches("pipefail|errexit|nounset"))) {
          return null;
        }
      }
    }
    return null;
  }

  private static boolean isScript(Word file) {
    return file.isKnown() && !file.isOption() && !STREAM.matcher(file.text()).matches();
  }
}

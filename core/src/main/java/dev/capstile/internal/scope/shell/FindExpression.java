package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.file.PathGlobs;
import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The files that find prints or hands to a command. It knows the tests of a name, a path and a
 * type. Any other test may go either way.
 */
final class FindExpression {
  /** A longer expression counts as true, which also bounds how deep the parser goes. */
  private static final int MAX_WORDS = 200;

  private static final String ACTION = "-(?:delete|exec|execdir|ok|okdir|f?ls|f?print[0f]?)";
  private static final String WITH_VALUE =
      "-(?:[acm](?:min|time|newer)|f(?:ls|print.?|stype)|i?(?:lname|regex)|newer\\w*|[gu]id|group"
          + "|inum|links|m..depth|perm|printf|regextype|samefile|size|used|user|xtype|files0-from)";

  /**
   * What a part of the expression may come to.
   *
   * @param mayAct whether it may print the file, or run a command on it
   * @param prunes whether it surely keeps find out of the folder
   */
  private record Result(boolean mayHold, boolean mayFail, boolean mayAct, boolean prunes) {
    static final Result EITHER = new Result(true, true, false, false);

    static Result of(boolean holds) {
      return new Result(holds, !holds, false, false);
    }

    Result not() {
      return new Result(/* mayHold= */ mayFail, /* mayFail= */ mayHold, mayAct, prunes);
    }

    Result and(Result next) {
      return new Result(
          mayHold && next.mayHold,
          mayFail || next.mayFail,
          mayAct || (mayHold && next.mayAct),
          prunes || (!mayFail && next.prunes));
    }
  }

  /** An entry, or with {@code anyBelow} any file in that folder. */
  private record Subject(FolderEntry entry, boolean anyBelow) {}

  private interface Test extends Function<Subject, Result> {}

  private final List<Word> words;
  private int at;
  private int maxDepth = Integer.MAX_VALUE;
  private boolean hasAction;
  private boolean entersFirst;

  private FindExpression(List<Word> words) {
    this.words = words;
  }

  /** Takes find's own arguments, without the commands of its actions. */
  static List<FolderRead> of(List<Word> arguments, WorkingFolders from) {
    List<Word> rest =
        arguments.stream().dropWhile(word -> word.marked().matches("-[HLPEXdsx]|-O\\d")).toList();
    List<Word> starts =
        rest.stream().takeWhile(word -> !word.marked().matches("(?s)-.+|[(!]")).toList();
    List<Word> tests = rest.subList(starts.size(), rest.size());
    var parser = new FindExpression(tests.size() > MAX_WORDS ? List.of() : tests);
    Test parsed = parser.alternatives();
    Test test =
        parser.at < parser.words.size() ? any -> new Result(true, true, true, false) : parsed;
    boolean entersLinks = arguments.stream().anyMatch(it -> it.marked().matches("-L|-follow"));
    var selection =
        new FileSelection(
            entry ->
                (entersLinks || !entry.isLink() || !entry.isFolder()) && parser.takes(test, entry),
            true,
            new Exclusion(
                "! -name '%s'", "! -path '*/%s/*'", "to find's tests, before any action"));
    return List.of(new FolderRead(FolderRead.orHere(starts), from, selection, true));
  }

  private boolean takes(Test test, FolderEntry entry) {
    if (entry.isFolder()
        && (entry.depth() >= maxDepth
            || (!entersFirst && test.apply(new Subject(entry, false)).prunes()))) {
      return false;
    }
    Result result = test.apply(new Subject(entry, entry.isFolder()));
    return result.mayAct() || (!hasAction && result.mayHold());
  }

  private Test alternatives() {
    Test first = sequence();
    if (!take("-o|-or")) {
      return first;
    }
    Test rest = alternatives();
    return subject -> first.apply(subject).not().and(rest.apply(subject).not()).not();
  }

  private Test sequence() {
    take("-a|-and");
    if (at == words.size() || words.get(at).marked().matches("-o|-or|[),]")) {
      return subject -> Result.of(true);
    }
    Test first = single();
    Test rest = sequence();
    return subject -> first.apply(subject).and(rest.apply(subject));
  }

  private Test single() {
    String word = next().marked();
    if (word.matches("!|-not")) {
      Test negated = single();
      return subject -> negated.apply(subject).not();
    } else if (word.equals("(")) {
      Test inner = alternatives();
      take("\\)");
      return inner;
    } else if (word.matches("-i?(?:name|path|wholename)")) {
      return matching(next(), word.matches("-i?name"), word.startsWith("-i"));
    } else if (word.equals("-type")) {
      return ofType(next().marked());
    } else if (word.equals("-prune")) {
      return subject -> new Result(true, false, false, true);
    } else if (word.equals("-maxdepth")) {
      maxDepth = next().asLimit();
      return subject -> Result.of(true);
    } else if (word.matches(WITH_VALUE)) {
      next();
    }
    boolean acts = word.matches(ACTION);
    hasAction |= acts;
    // With these, -prune comes too late or not at all.
    entersFirst |= word.matches("-d|-depth|-delete|-mindepth");
    return subject -> new Result(true, true, acts, false);
  }

  private static Test matching(Word glob, boolean ofName, boolean ignoreCase) {
    Predicate<String> may = PathGlobs.text(glob.glob(), ignoreCase, true);
    // The shell may put one of the matching files in the place of a pattern that is not quoted.
    Predicate<String> sure =
        PathGlobs.text(glob.glob(), ignoreCase, false).and(any -> glob.isKnown());
    boolean endsInStar = glob.marked().endsWith("*");
    return subject -> {
      FolderEntry entry = subject.entry();
      if (subject.anyBelow()) {
        boolean holds = !ofName && endsInStar && sure.test(entry.spelt().replaceFirst("/?$", "/"));
        return holds ? Result.of(true) : Result.EITHER;
      }
      String text = ofName ? entry.name() : entry.spelt();
      return text.isEmpty()
          ? Result.EITHER
          : new Result(may.test(text), !sure.test(text), false, false);
    };
  }

  private static Test ofType(String type) {
    return subject ->
        !type.matches("[fd]")
                || subject.entry().isLink()
                || (subject.anyBelow() && type.equals("f"))
            ? Result.EITHER
            : Result.of(type.equals("d") == (subject.entry().isFolder() && !subject.anyBelow()));
  }

  private boolean take(String operator) {
    boolean found = at < words.size() && words.get(at).marked().matches(operator);
    at += found ? 1 : 0;
    return found;
  }

  private Word next() {
    return at < words.size() ? words.get(at++) : Word.UNKNOWN;
  }
}

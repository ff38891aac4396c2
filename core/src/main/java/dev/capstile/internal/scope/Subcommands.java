package dev.capstile.internal.scope;

import dev.capstile.internal.text.WordSets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the subcommand of a well-known program, past the options that may come before it. */
public final class Subcommands {
  /**
   * How a program is called.
   *
   * @param harmless options that change neither what a subcommand does nor which code it runs; one
   *     that ends in {@code =} takes a value
   * @param others its other options, and words that may come before a subcommand
   * @param names the subcommands that have no effect as a later word
   */
  private record Syntax(Set<String> harmless, Set<String> others, Set<String> names) {
    Syntax(String harmless, String others, String names) {
      this(WordSets.of(harmless), WordSets.of(others), WordSets.of(names));
    }
  }

  private static final Syntax DOCKER =
      new Syntax(
          "--log-level=",
          "--context= -c= --host= -H= --config= image container compose buildx manifest",
          "push pull run exec build login");

  private static final Map<String, Syntax> KNOWN =
      Map.of(
          "git",
          new Syntax(
              "-C= --no-pager -P --no-optional-locks --literal-pathspecs",
              "-c= --git-dir= --work-tree= --namespace= --config-env= --bare -p --paginate subtree lfs",
              "add am apply branch checkout cherry-pick clean clone commit config diff fetch grep"
                  + " init log merge mv pull push rebase remote reset restore revert rm show stash"
                  + " status switch tag"),
          "npm",
          new Syntax(
              "--prefix= --workspace= -w= --workspaces --silent -s",
              "--registry= --global -g",
              "ci exec install publish run test uninstall unpublish"),
          "pnpm",
          new Syntax(
              "-C= --dir= --filter= -F= -r --recursive --silent",
              "recursive",
              "add install publish run"),
          "cargo",
          new Syntax(
              "-q --quiet -v --verbose --locked --offline",
              "--config= -Z=",
              "build install publish run test"),
          "docker",
          DOCKER,
          "podman",
          DOCKER,
          "kubectl",
          new Syntax(
              "--request-timeout=",
              "-n= --namespace= --context= --kubeconfig=",
              "apply create delete describe edit exec get logs patch scale"));

  private static final Set<String> WITHOUT_ANY =
      WordSets.of(
          "awk cat cd chmod cp cut diff echo find grep head jq ls mkdir mv nl printf rg rm sed sort"
              + " tail tee touch tr wc which xargs");

  private Subcommands() {}

  /** False for the everyday programs whose first argument is a file or some text. */
  public static boolean mayHaveOne(String program) {
    return !WITHOUT_ANY.contains(program);
  }

  /**
   * The command without the harmless options before its subcommand, as in {@code git -C web log}.
   */
  public static List<String> withoutHarmlessOptions(List<String> words) {
    Syntax syntax = words.isEmpty() ? null : KNOWN.get(words.getFirst());
    int at = 1;
    while (syntax != null && at < words.size() && length(syntax.harmless(), words, at) > 0) {
      at += length(syntax.harmless(), words, at);
    }
    if (at == 1 || at >= words.size()) {
      return words;
    }
    List<String> rest = new ArrayList<>(words.subList(at, words.size()));
    rest.addFirst(words.getFirst());
    return rest;
  }

  /** Whether a rule's word counts only in the place of this program's subcommand. */
  static boolean isSubcommand(String program, String word) {
    Syntax syntax = KNOWN.get(program);
    return syntax != null && syntax.names().contains(word);
  }

  /**
   * Each index at which the subcommand may stand. An unknown option may or may not take a value.
   */
  static SortedSet<Integer> places(List<String> words) {
    Syntax syntax = KNOWN.get(words.getFirst());
    SortedSet<Integer> reached = new TreeSet<>(Set.of(1));
    SortedSet<Integer> places = new TreeSet<>();
    for (int at = 1; syntax != null && at < words.size(); at++) {
      if (!reached.contains(at)) {
        continue;
      }
      String word = words.get(at);
      int known =
          Math.max(length(syntax.harmless(), words, at), length(syntax.others(), words, at));
      if (known > 0) {
        reached.add(at + known);
      } else if (word.startsWith("-") || word.startsWith("+") || Resource.isUnknown(word)) {
        reached.addAll(List.of(at + 1, at + 2));
      }
      if (!word.startsWith("-")) {
        places.add(at);
      }
    }
    return places;
  }

  /** How many words the option at this index takes up; 0 if it is none of these. */
  private static int length(Set<String> options, List<String> words, int at) {
    String word = words.get(at);
    if (options.contains(word + "=")) {
      return at + 1 < words.size() && !words.get(at + 1).contains(Resource.UNKNOWN_WORDS) ? 2 : 0;
    }
    String name =
        word.startsWith("--") && word.contains("=")
            ? word.substring(0, word.indexOf('=') + 1)
            : word;
    return options.contains(name) && !word.contains(Resource.UNKNOWN_WORDS) ? 1 : 0;
  }
}

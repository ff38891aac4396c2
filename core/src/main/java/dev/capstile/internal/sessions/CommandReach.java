package dev.capstile.internal.sessions;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Subcommands;
import dev.capstile.internal.text.WordSets;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What one shell command reads and sends, as far as its words tell. A build, a test or a script
 * runs the project's own code, and counts as local; only a sandbox can hold what that code does.
 *
 * @param untrusted whether a stranger could write its output
 * @param leaves whether it may send something off the machine
 * @param addresses all the places that it sends to; empty if they cannot be told
 */
record CommandReach(boolean untrusted, boolean leaves, List<String> addresses) {
  static final CommandReach LOCAL = new CommandReach(false, false, List.of());
  static final CommandReach READS = new CommandReach(true, false, List.of());
  static final CommandReach SENDS = new CommandReach(false, true, List.of());
  static final CommandReach UNKNOWN = new CommandReach(true, true, List.of());

  /** These open no connection. What a wrapper among them runs is a command of its own. */
  private static final Set<String> OFFLINE =
      WordSets.of(
          """
      : [ [[ base64 basename break cat cd chmod cmp column comm command continue cp cut date df diff
      dirname du echo egrep env exit export expr false fd fgrep file find fold grep gunzip gzip head
      hexdump hostname id jq kill ln local ls lsof md5sum mkdir mktemp mv nice nl nohup nproc od
      paste patch pgrep popd printenv printf ps pushd pwd read readlink realpath return rev rg rm
      rmdir sed seq set sha1sum sha256sum shasum shift sleep sort split stat strings tac tail tar
      tee test time timeout touch tr tree true type uname uniq unset unzip wait wc which whoami
      xargs xxd yq zcat zip""");

  private static final Set<String> LOCAL_GIT =
      WordSets.of(
          """
      --version add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean
      commit describe diff diff-tree for-each-ref format-patch grep help init log ls-files ls-tree
      merge merge-base mv name-rev range-diff rebase reflog reset restore rev-list rev-parse revert
      rm shortlog show show-ref stash status switch symbolic-ref tag version worktree""");

  private static final Set<String> GH_READS = WordSets.of("checks diff list status view");
  private static final Set<String> GH_POSTS =
      WordSets.of("close comment create edit merge ready reopen");
  private static final Pattern PLAIN_FETCH_OPTION =
      Pattern.compile(
          "-[sSLfiIq]+|-q?O-|--(?:silent|show-error|location|fail|head|quiet|compressed)");

  /** Judges a program with its arguments. One that is not listed here may do anything. */
  static CommandReach of(List<String> words) {
    String program = words.isEmpty() ? "" : words.getFirst();
    List<String> args = Subcommands.withoutHarmlessOptions(words).stream().skip(1).toList();
    return switch (program) {
      case "git" -> git(args);
      case "gh" -> gh(args);
      case "curl", "wget" -> fetch(args);
      case String name when OFFLINE.contains(name) -> LOCAL;
      case String name when BuildTools.includes(name) || isInProject(name) ->
          BuildTools.reach(name, args);
      default -> UNKNOWN;
    };
  }

  /** Such as {@code ./gradlew} or {@code .venv/bin/pytest}. */
  private static boolean isInProject(String program) {
    return program.matches("[\\w.][^/]*/.+")
        && !List.of(program.split("/", -1)).contains("..")
        && !Resource.isUnknown(program);
  }

  private static CommandReach git(List<String> args) {
    String subcommand = args.isEmpty() ? "status" : args.getFirst();
    List<String> operands = args.stream().skip(1).filter(word -> !word.startsWith("-")).toList();
    return switch (subcommand) {
      case "push" -> SENDS;
      // What the project's own remote holds is the project's.
      case "fetch", "pull" ->
          operands.isEmpty()
                  || (operands.getFirst().equals("origin")
                      && operands.stream()
                          .noneMatch(word -> word.matches(".*(pull|merge-requests)/.*")))
              ? LOCAL
              : UNKNOWN;
      // Changing a remote or a setting changes where later commands go.
      case "remote" -> operands.isEmpty() || operands.getFirst().equals("get-url") ? LOCAL : SENDS;
      case "config" -> operands.size() < 2 ? LOCAL : SENDS;
      default -> LOCAL_GIT.contains(subcommand) ? LOCAL : UNKNOWN;
    };
  }

  /** A read of another repository or host can tell its owner something. */
  private static CommandReach gh(List<String> args) {
    String verb = args.size() > 1 ? args.get(1) : "";
    if (GH_POSTS.contains(verb) && List.of("issue", "pr").contains(args.getFirst())) {
      return SENDS;
    }
    return GH_READS.contains(verb)
            && args.stream().noneMatch(word -> word.contains("/") || Resource.isUnknown(word))
        ? READS
        : UNKNOWN;
  }

  /** Any other option may add a body, a proxy or a file of more addresses. */
  private static CommandReach fetch(List<String> args) {
    List<String> addresses =
        args.stream().filter(PLAIN_FETCH_OPTION.asMatchPredicate().negate()).toList();
    return addresses.stream().anyMatch(word -> word.startsWith("-") || Resource.isUnknown(word))
        ? UNKNOWN
        : new CommandReach(true, true, addresses);
  }
}

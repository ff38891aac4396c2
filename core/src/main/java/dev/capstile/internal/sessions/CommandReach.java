package dev.capstile.internal.sessions;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Subcommands;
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
      names(
          """
      : [ [[ basename cat cd chmod cmp column comm command cp cut date df diff dirname du echo egrep
      env exit export expr false fd fgrep file find fold grep gunzip gzip head id jq kill ln ls md5sum
      mkdir mktemp mv nice nl nohup od paste patch popd printenv printf ps pushd pwd read readlink
      realpath rev rg rm rmdir sed seq set sha256sum sleep sort stat tac tail tar tee test time timeout
      touch tr tree true type uname uniq unset unzip wait wc which whoami xargs xxd zip""");

  private static final Set<String> BUILDING =
      names(
          """
      awk bash black bun cargo cc clang cmake ctest dotnet eslint flake8 g++ gcc go gofmt gradle java
      javac jest make mvn mypy ninja node npm npx perl php pip pip3 pnpm poetry prettier pylint pytest
      python python3 ruby ruff rustc sh tox tsc uv vitest yarn""");

  private static final Set<String> LOCAL_GIT =
      names(
          """
      add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean commit describe
      diff grep init log ls-files ls-tree merge merge-base mv rebase reflog reset restore rev-list
      rev-parse revert rm shortlog show show-ref stash status switch tag worktree""");

  private static final Pattern PUBLISHING =
      Pattern.compile("(?:\\./|.*:)?(?:publish|deploy|release|upload|push).*");
  private static final Set<String> INSTALLING = names("add dlx download get i install");
  private static final Set<String> LOOKING_UP = names("info search view");
  private static final Set<String> GH_READS = names("checks diff list status view");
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
      case "." -> build(args);
      default ->
          OFFLINE.contains(program)
              ? LOCAL
              : BUILDING.contains(program) || program.startsWith("./") ? build(args) : UNKNOWN;
    };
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
                      && operands.stream().noneMatch(word -> word.contains("pull/")))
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
    boolean reads = args.size() > 1 && GH_READS.contains(args.get(1));
    return reads && args.stream().noneMatch(word -> word.contains("/") || Resource.isUnknown(word))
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

  private static CommandReach build(List<String> args) {
    List<String> operands = args.stream().filter(word -> !word.startsWith("-")).toList();
    List<String> verbs = operands.stream().limit(2).toList();
    if (args.stream().anyMatch(word -> word.contains("://"))
        || verbs.stream().limit(1).anyMatch(LOOKING_UP::contains)) {
      return UNKNOWN;
    }
    boolean addsPackage =
        verbs.stream().anyMatch(INSTALLING::contains) && !INSTALLING.contains(operands.getLast());
    return addsPackage || verbs.stream().anyMatch(PUBLISHING.asMatchPredicate()) ? SENDS : LOCAL;
  }

  private static Set<String> names(String text) {
    return Set.of(text.split("\\s+"));
  }
}

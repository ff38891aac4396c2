package dev.capstile.internal.sessions;

import dev.capstile.internal.text.WordSets;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells when a build tool or a project's script publishes, or brings in a package. */
final class BuildTools {
  /** Compilers, linters and test runners. Their words name files and tests, whatever they say. */
  private static final Set<String> CHECKERS =
      WordSets.of(
          """
      awk black cc clang clang++ ctest eslint flake8 g++ gcc gofmt golangci-lint jar javac javap jest
      kotlinc mocha mypy phpunit prettier pylint pyright pytest rspec rubocop ruff rustc rustfmt
      shellcheck tsc vitest""");

  /** Each of their words may be a goal, as in {@code mvn clean package deploy}. */
  private static final Set<String> GOAL_RUNNERS =
      WordSets.of("bazel gradle gradlew just make mvn mvnw ninja rake sbt tox");

  private static final Set<String> PACKAGE_MANAGERS =
      WordSets.of(
          "bun bundle cargo composer dart deno dotnet flutter go mix npm pip pip3 pnpm poetry swift uv yarn zig");

  private static final Set<String> OTHERS =
      WordSets.of("bash cmake java meson node npx perl php python python3 ruby sh source vite zsh");

  private static final Predicate<String> PUBLISHING =
      Pattern.compile("(?:.*[/:])?(?:(?:un)?publish|deploy|release|upload|push)[^/]*")
          .asMatchPredicate();

  private static final Set<String> INSTALLING =
      WordSets.of("add dlx download get i install require");
  private static final Set<String> STARTING = WordSets.of("exec run x");
  private static final Set<String> CONNECTING = WordSets.of("curl gh git nc rsync scp ssh wget");
  private static final Set<String> LOOKING_UP = WordSets.of("info search view");

  /** The ways in which a package manager does what npx does. */
  private static final Pattern LIKE_NPX = Pattern.compile("npm (exec|x)|bun x");

  /** These download a package to run it, or change where later packages come from. */
  private static final Pattern OTHER_DOWNLOADS =
      Pattern.compile(
          """
          (npm|pnpm|yarn|bun) (create|init) [^-]|uv tool run|uv run .*--with|go run \\S+@\
          |deno .*\\b(npm|jsr):|\\w+ config set\\b""");

  private BuildTools() {}

  static boolean includes(String program) {
    return Stream.of(CHECKERS, GOAL_RUNNERS, PACKAGE_MANAGERS, OTHERS)
        .anyMatch(kind -> kind.contains(program));
  }

  /** Judges one of these tools, or a program of the project by its path. */
  static CommandReach reach(String program, List<String> args) {
    String name = program.substring(program.lastIndexOf('/') + 1);
    if (args.stream().anyMatch(word -> word.contains("://"))) {
      return CommandReach.UNKNOWN;
    }
    if (PUBLISHING.test(program)) {
      return CommandReach.SENDS;
    }
    if (CHECKERS.contains(name)) {
      return CommandReach.LOCAL;
    }
    if (GOAL_RUNNERS.contains(name)) {
      return sendsIf(operands(args).stream().anyMatch(PUBLISHING));
    }
    if (name.equals("npx")) {
      return npx(args);
    }
    if (name.matches("python3?") && args.size() > 1 && args.getFirst().equals("-m")) {
      return reach(args.get(1), after(2, args));
    }
    return PACKAGE_MANAGERS.contains(name) ? packageManager(name, args) : byFirstWords(args);
  }

  /** npx downloads a program that the project lacks, so any but a known tool counts as sending. */
  private static CommandReach npx(List<String> args) {
    List<String> started = args.stream().dropWhile("--"::equals).toList();
    String program = started.isEmpty() ? "" : started.getFirst();
    if (includes(program)) {
      return CommandReach.of(started);
    }
    return sendsIf(!program.equals("playwright") || started.indexOf("test") != 1);
  }

  private static CommandReach packageManager(String name, List<String> args) {
    String verb = args.isEmpty() ? "" : args.getFirst();
    if (verb.equals("test")) {
      return CommandReach.LOCAL;
    }
    if (verb.equals("workspace") && args.size() > 2) {
      return packageManager(name, after(2, args));
    }
    if (LIKE_NPX.matcher(name + " " + verb).matches()) {
      return npx(after(1, args));
    }
    return OTHER_DOWNLOADS.matcher(name + " " + String.join(" ", args)).lookingAt()
        ? CommandReach.SENDS
        : byFirstWords(args);
  }

  private static CommandReach byFirstWords(List<String> args) {
    List<String> operands = operands(args);
    List<String> verbs = operands.stream().limit(2).toList();
    if (verbs.stream().limit(1).anyMatch(LOOKING_UP::contains)) {
      return CommandReach.UNKNOWN;
    }
    if (verbs.size() == 2 && STARTING.contains(verbs.getFirst())) {
      // As in `uv run git push`, or `uv run twine upload`.
      if (CONNECTING.contains(verbs.getLast()) || includes(verbs.getLast())) {
        return CommandReach.of(after(args.indexOf(verbs.getLast()), args));
      }
      if (operands.stream().limit(3).anyMatch(PUBLISHING)) {
        return CommandReach.SENDS;
      }
    }
    // With nothing after it, such a word installs only what the project lists.
    boolean addsPackage =
        operands.stream()
            .limit(Math.clamp(operands.size() - 1L, 0, 2))
            .anyMatch(INSTALLING::contains);
    return sendsIf(addsPackage || verbs.stream().anyMatch(PUBLISHING));
  }

  private static List<String> operands(List<String> args) {
    return args.stream().filter(word -> !word.startsWith("-")).toList();
  }

  private static List<String> after(int count, List<String> words) {
    return words.subList(count, words.size());
  }

  private static CommandReach sendsIf(boolean sends) {
    return sends ? CommandReach.SENDS : CommandReach.LOCAL;
  }
}

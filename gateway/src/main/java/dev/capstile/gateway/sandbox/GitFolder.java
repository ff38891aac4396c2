package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A repository's {@code .git} is guarded as a whole, but git must write there to commit. So only
 * the files that make git run a program are held.
 */
final class GitFolder {
  static final String COMMON_DIR = "commondir";

  /** The settings, the hooks, and the file that says to take both from another folder. */
  static final Set<String> HELD = Set.of("config", "config.worktree", "hooks", COMMON_DIR);

  /** What git writes for {@code init}, {@code clone}, {@code submodule} and {@code push -u}. */
  private static final Pattern PLAIN_SETTING =
      Pattern.compile(
          "(?i)|\\[(core|user|lfs|init|pull|(remote|branch|submodule) \"[^\"\\\\]*\")]"
              + "|(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks"
              + "|precomposeunicode|autocrlf|name|email|defaultbranch|fetch|remote|merge|rebase"
              + "|mirror|active|vscode-merge-base) *=[^\\\\]*"
              + "|url *= *(https?://|ssh://|git@|/)[^\\\\]*");

  private static final Pattern WORKING_TREE = Pattern.compile("worktree = ([\\w./@+-]+)");

  private static final int MAX_PATH = 4096;

  private static final String TO_MAIN_FOLDER = "../..\n";

  private GitFolder() {}

  /** Whether a folder is {@code git} itself, or the like of it for a submodule or a worktree. */
  static boolean isOne(Path folder, Path git, FileTree tree) {
    return folder.equals(git)
        || ((folder.startsWith(git.resolve("modules"))
                || folder.startsWith(git.resolve("worktrees")))
            && tree.has(folder.resolve("HEAD"))
            && Stream.of("objects", COMMON_DIR).anyMatch(name -> tree.has(folder.resolve(name))));
  }

  /**
   * The settings and hooks in a folder with a {@code HEAD}, if git would take it for a bare
   * repository. Git obeys them for any command that is typed in or below that folder.
   */
  static Stream<Path> launchFilesOf(Path folder, FileTree tree) {
    Predicate<String> has = name -> tree.has(folder.resolve(name));
    if (!has.test(COMMON_DIR) && !(has.test("objects") && has.test("refs"))) {
      return Stream.empty();
    }
    return HELD.stream().filter(has).flatMap(name -> partsOf(folder.resolve(name), tree));
  }

  /** A folder of hooks stands for the hooks in it, and any other path for itself. */
  static Stream<Path> partsOf(Path path, FileTree tree) {
    if (!path.endsWith("hooks")
        || tree.kindOf(path) != FileTree.Kind.FOLDER
        || !tree.has(path.resolveSibling("HEAD"))) {
      return Stream.of(path);
    }
    return tree.list(path)
        .map(
            hooks ->
                hooks.stream()
                    .filter(hook -> !hook.name().endsWith(".sample"))
                    .map(FileTree.Entry::path))
        .orElse(Stream.of(path));
  }

  /** How one of {@link #HELD} is kept from being made. Git stops at a folder among its settings. */
  static Optional<Mount.Kind> reservation(String name) {
    return Optional.ofNullable(
        Map.of("hooks", Mount.Kind.RESERVED, COMMON_DIR, Mount.Kind.RESERVED_FOR_GIT).get(name));
  }

  /** Whether a folder is where git keeps the files of an added worktree. */
  static boolean isOfWorktree(Path folder) {
    Path parent = folder.getParent();
    return parent != null && parent.endsWith(".git/worktrees");
  }

  /**
   * The path that one of git's files holds on its only line, after {@code prefix}. Empty unless it
   * is spelt as git spells it, since {@code ..} after a link would lead somewhere else.
   */
  static Optional<Path> pathIn(Path file, String prefix) {
    try {
      if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) < MAX_PATH) {
        Matcher line = Pattern.compile(prefix + "(.*\\S)\n").matcher(Files.readString(file));
        return line.matches() ? resolveBeside(file, line.group(1)) : Optional.empty();
      }
    } catch (IOException | InvalidPathException _) {
      // Then it names nothing.
    }
    return Optional.empty();
  }

  /** Whether a file is the {@code commondir} that {@code git worktree add} writes. */
  static boolean isWorktreesOwn(Path file) {
    try {
      return file.endsWith(COMMON_DIR)
          && isOfWorktree(requireNonNull(file.getParent()))
          && Files.isRegularFile(file, NOFOLLOW_LINKS)
          && Files.size(file) == TO_MAIN_FOLDER.length()
          && Files.readString(file, ISO_8859_1).equals(TO_MAIN_FOLDER);
    } catch (IOException unreadable) {
      return false;
    }
  }

  static boolean isSettings(Path file) {
    return file.endsWith("config") && Files.exists(file.resolveSibling("HEAD"), NOFOLLOW_LINKS);
  }

  /** The lines of a repository's settings that could make git run a program. */
  static List<String> unusualSettings(Path file) {
    try {
      if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) < 1 << 20) {
        return Files.readString(file, ISO_8859_1)
            .lines()
            .map(String::strip)
            .filter(line -> !PLAIN_SETTING.matcher(line).matches())
            .filter(line -> !namesOwnWorkingTree(line, file))
            .toList();
      }
    } catch (IOException _) {
      // As for any other file that cannot be judged.
    }
    return List.of("unreadable");
  }

  /** A submodule's settings name its folder, whose {@code .git} file leads back to them. */
  private static boolean namesOwnWorkingTree(String line, Path settings) {
    Matcher setting = WORKING_TREE.matcher(line);
    return setting.matches()
        && resolveBeside(settings, setting.group(1))
            .filter(folder -> DiskTree.realPath(folder.toString()).anyMatch(folder::equals))
            .flatMap(folder -> pathIn(folder.resolve(".git"), "gitdir: "))
            .filter(git -> git.equals(settings.getParent()))
            .isPresent();
  }

  private static Optional<Path> resolveBeside(Path file, String spelt) {
    return Optional.of(Path.of(spelt))
        .filter(path -> path.equals(path.normalize()))
        .map(path -> file.resolveSibling(path).normalize());
  }
}

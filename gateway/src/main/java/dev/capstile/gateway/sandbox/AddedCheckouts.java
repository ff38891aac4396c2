package dev.capstile.gateway.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Knows the guarded files that git writes when it adds a worktree or a submodule. They bring in
 * nothing new to run, and the checkout would be broken without them.
 */
final class AddedCheckouts {
  private final MountPlan plan;
  private final List<Path> planted;
  private final FileTree tree = new DiskTree();

  /** {@code plan} was made after the {@code planted} files had appeared. */
  AddedCheckouts(MountPlan plan, List<Path> planted) {
    this.plan = plan;
    this.planted = planted;
  }

  boolean need(Path file) {
    return GitFolder.isWorktreesOwn(file)
        || checkedGitFolder(file).isPresent()
        || originalOf(file).filter(original -> isCopy(file, original)).isPresent();
  }

  /** Where a {@code .git} file leads, if the plan has looked at the settings and hooks there. */
  private Optional<Path> checkedGitFolder(Path file) {
    return Optional.of(file)
        .filter(_ -> file.endsWith(".git"))
        .flatMap(_ -> GitFolder.pathIn(file, "gitdir: "))
        .filter(git -> git.toString().matches(".*/\\.git/(worktrees|modules)/.+"))
        .filter(
            git -> {
              Path common = git.resolve(GitFolder.COMMON_DIR);
              return tree.has(common)
                  ? plan.guarded().containsKey(common) && GitFolder.isWorktreesOwn(common)
                  : plan.guarded().containsKey(git.resolve("config"));
            });
  }

  /** For a file in a worktree, the same one in the main checkout, unless that is planted too. */
  private Optional<Path> originalOf(Path file) {
    return TrackedFiles.repositoryOf(file)
        .flatMap(
            top ->
                checkedGitFolder(top.resolve(".git"))
                    .filter(GitFolder::isOfWorktree)
                    .map(git -> git.resolve("../../..").normalize().resolve(top.relativize(file))))
        .filter(original -> planted.stream().noneMatch(original::startsWith));
  }

  private boolean isCopy(Path copy, Path original) {
    try (Stream<Path> parts = Files.walk(copy)) {
      for (Path part : parts.toList()) {
        if (!isSame(part, original.resolve(copy.relativize(part)))) {
          return false;
        }
      }
      return true;
    } catch (IOException | UncheckedIOException unreadable) {
      return false;
    }
  }

  /** A hidden original is not compared, since the answer would tell what it holds. */
  private boolean isSame(Path copy, Path original) throws IOException {
    FileTree.Kind kind = tree.kindOf(copy);
    return plan.accessTo(original) == Access.READ
        && kind == tree.kindOf(original)
        && switch (kind) {
          case FOLDER -> true;
          case LINK -> tree.targetOf(copy).equals(tree.targetOf(original));
          case FILE ->
              Files.mismatch(copy, original) < 0
                  && Files.isExecutable(copy) == Files.isExecutable(original);
          case MISSING, SPECIAL -> false;
        };
  }
}

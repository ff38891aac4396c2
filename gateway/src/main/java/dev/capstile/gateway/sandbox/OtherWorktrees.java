package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * Protects the worktrees that the program cannot see. Git would take them for deleted, and {@code
 * git worktree prune} or {@code git gc} would remove their index and their {@code HEAD}.
 */
final class OtherWorktrees {
  private OtherWorktrees() {}

  /**
   * Puts an empty folder where git looks for each. The program can read that path in the repository
   * anyway. Where the folder cannot be made, git's files for that worktree become read-only.
   *
   * @param covered the paths at which something other than the plan is mounted
   */
  static void keep(MountPlan plan, Predicate<Path> covered, MountArguments arguments) {
    for (Path held : plan.guarded().keySet()) {
      Path git = requireNonNull(held.getParent());
      if (!held.endsWith(GitFolder.COMMON_DIR)
          || !GitFolder.isOfWorktree(git)
          || covered.test(git)) {
        continue;
      }
      GitFolder.pathIn(git.resolve("gitdir"), "")
          .filter(file -> plan.accessTo(file) == Access.NONE || covered.test(file))
          .filter(file -> !plan.mounts().containsKey(file))
          // A program may have written the first path, so it counts only if the second leads back.
          .filter(file -> GitFolder.pathIn(file, "gitdir: ").filter(git::equals).isPresent())
          .ifPresent(
              file -> {
                if (!covered.test(file)
                    && DiskTree.realPath(file.toString()).anyMatch(file::equals)) {
                  arguments.add("--dir", file);
                } else {
                  arguments.add("--remount-ro", git);
                }
              });
    }
  }
}

package dev.capstile.gateway.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Says why git cannot do its work in a sandbox, where git's own message does not. */
final class GitNotices {
  private static final int MAX_LISTED = 20;

  private GitNotices() {}

  /** For a run in a subfolder, a worktree or a submodule, whose repository no rule gives. */
  static Optional<String> repositoryOutOfReach(SandboxSpec spec, MountPlan plan) {
    return TrackedFiles.workingTreeAt(spec.folder()).stream()
        .flatMap(TrackedFiles::gitFolderOf)
        .filter(git -> plan.accessTo(git) == Access.NONE)
        .map(git -> git.toString().replaceFirst("/\\.git(/.*)?$|/worktrees/[^/]+$", ""))
        // A home folder may be a repository of settings, and no rule should give all of it.
        .filter(top -> !top.isEmpty() && !spec.home().startsWith(top))
        .filter(
            top ->
                plan.accessTo(Path.of(top)) == Access.NONE && !spec.folder().equals(Path.of(top)))
        .map(
            top ->
                "git will not work, since no rule gives this folder's repository; to use git, add the rule fs.* on file:%s/**"
                    .formatted(top.replaceAll("[\\\\*?\\[{}]", "\\\\$0")))
        .findFirst();
  }

  /**
   * For the held files that a checkout or a merge had to leave as they were. Git goes on without
   * them, and a later {@code commit -a} would undo their change.
   */
  static List<String> filesLeftBehind(SandboxSpec spec, MountPlan plan) {
    return TrackedFiles.workingTreeAt(spec.folder()).stream()
        .filter(
            top ->
                TrackedFiles.gitFolderOf(top).anyMatch(git -> plan.accessTo(git) == Access.WRITE))
        .flatMap(top -> new TrackedFiles(top).notCheckedOut().stream())
        .filter(file -> plan.accessTo(file) != Access.WRITE)
        .limit(MAX_LISTED)
        .map(
            file ->
                "git could not update %s, which the program may not write; look at its 'git diff' before you commit"
                    .formatted(file))
        .toList();
  }
}

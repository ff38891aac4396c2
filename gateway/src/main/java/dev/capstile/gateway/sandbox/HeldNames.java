package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The paths that a plan must take care of whether or not they exist. */
final class HeldNames {
  /**
   * The names that a program acts on as soon as they appear in a project, each with a file that
   * stands for it. A name is reserved unless the rules give that file. Every reserved name shows in
   * the project during a run, so the rarer ones are left to {@link PlantedFiles}.
   */
  private static final List<Path> RESERVED_IN_PROJECT =
      Stream.of(
              ".claude/settings.json",
              ".codex/config.toml",
              ".cursor/hooks.json",
              ".envrc",
              ".gemini/settings.json",
              ".github",
              ".husky",
              ".mcp.json",
              ".vscode/tasks.json")
          .map(Path::of)
          .toList();

  /** Claude Code adds worktrees here, and could not make this folder in a read-only one. */
  static final Path WORKTREES = Path.of(".claude/worktrees");

  private final SandboxSpec spec;

  /** Folders that are made at the start, if the rules give them. */
  private final List<Path> prepared = new ArrayList<>();

  /** Folders in which nothing may be added, removed or renamed. */
  private final Set<Path> fixed = new HashSet<>();

  private final Set<Path> reserved = new HashSet<>();

  /** Own files that come and go, such as SQLite's journal. A placeholder would be in their way. */
  private final Set<Path> temporary = new HashSet<>();

  HeldNames(SandboxSpec spec, FileRules rules, FileTree tree) {
    this.spec = spec;
    for (Path name : RESERVED_IN_PROJECT) {
      Path file = spec.folder().resolve(name);
      if (rules.summary(rules.at(file), file).file() != Access.WRITE) {
        reserved.add(spec.folder().resolve(name.getName(0)));
        fixed.add(spec.folder().resolve(name.getName(0)));
      }
    }
    Path worktrees = spec.folder().resolve(WORKTREES);
    if (fixed.contains(worktrees.getParent()) && tree.has(spec.folder().resolve(".git"))) {
      prepared.add(worktrees);
    }
    // A link cannot be covered by a mount.
    spec.ownLinks().forEach(link -> fixed.add(link.getParent()));
    for (Path file : spec.ownFiles()) {
      if (spec.ownFiles().stream().anyMatch(other -> isCompanion(file, other))) {
        temporary.add(file);
        if (!spec.folder().startsWith(requireNonNull(file.getParent()))) {
          fixed.add(file.getParent());
        }
      }
    }
  }

  /**
   * The reserved and prepared names in a folder, and those that lead to the working or the home
   * folder.
   */
  List<String> in(Path folder) {
    List<String> names = new ArrayList<>();
    int depth = folder.getNameCount();
    for (Path path : List.of(spec.folder(), spec.home())) {
      if (path.getNameCount() > depth && path.startsWith(folder)) {
        names.add(path.getName(depth).toString());
      }
    }
    if (folder.equals(spec.folder())) {
      reserved.forEach(path -> names.add(String.valueOf(path.getFileName())));
    }
    names.addAll(preparedIn(folder));
    return names;
  }

  List<String> preparedIn(Path folder) {
    return prepared.stream()
        .filter(path -> folder.equals(path.getParent()))
        .map(path -> String.valueOf(path.getFileName()))
        .toList();
  }

  boolean isFixed(Path folder) {
    return fixed.contains(folder);
  }

  boolean isReserved(Path path) {
    return reserved.contains(path);
  }

  boolean isTemporary(Path file) {
    return temporary.contains(file);
  }

  /** Whether a file's name is another's with an ending, as {@code ledger.db-wal} is. */
  private static boolean isCompanion(Path file, Path of) {
    return !file.startsWith(of) && file.toString().startsWith(of.toString());
  }
}

package dev.capstile.gateway.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A guarded name counts at any depth, and mounts hold only the places that were known at the start.
 * So when the program has ended, guarded files that have appeared elsewhere are moved to where no
 * program reads them. They are not deleted, since the user may have made them.
 */
final class PlantedFiles {
  private PlantedFiles() {}

  /** Moves them into a new folder in {@code ownFolder}, and says so for each. */
  static void setAside(SandboxSpec spec, MountPlan before, Path ownFolder, Consumer<String> log) {
    if (before.mounts().values().stream().noneMatch(mount -> mount.kind().access == Access.WRITE)) {
      return;
    }
    DiskTree tree = DiskTree.readingAhead(spec.folder());
    try {
      MountPlan after = MountPlanner.plan(spec, tree);
      List<Path> planted =
          after.guarded().entrySet().stream()
              .filter(found -> !found.getValue().equals(before.guarded().get(found.getKey())))
              .map(Map.Entry::getKey)
              .filter(path -> before.accessTo(path) == Access.WRITE)
              .toList();
      setAside(planted, spec, after, ownFolder, log);
    } finally {
      tree.forget();
    }
  }

  /**
   * As above, for files that are known, and in {@code plan}. A repository keeps its plain settings,
   * sample hooks, worktrees and submodules.
   */
  static void setAside(
      List<Path> planted, SandboxSpec spec, MountPlan plan, Path ownFolder, Consumer<String> log) {
    Path place = ownFolder.resolve("set-aside").resolve(Instant.now().toString().replace(':', '-'));
    var checkouts = new AddedCheckouts(plan, planted);
    planted.stream()
        .filter(path -> !isGatesOwnWork(path, spec))
        .filter(path -> !isAnotherUsersFolder(path))
        .filter(path -> !checkouts.need(path))
        .filter(path -> !GitFolder.isSettings(path) || !GitFolder.unusualSettings(path).isEmpty())
        .flatMap(path -> GitFolder.partsOf(path, new DiskTree()))
        .sorted()
        .forEach(path -> log.accept(move(path, place)));
  }

  /** The ledger's log and lock, which another process of the gate may have open. */
  private static boolean isGatesOwnWork(Path path, SandboxSpec spec) {
    return spec.ownFiles().contains(path) && path.toString().matches(".*-(wal|shm|lock)");
  }

  /**
   * A folder that cannot be searched counts as guarded. But the program cannot have made one that
   * another user owns, such as the data of a database in a container.
   */
  private static boolean isAnotherUsersFolder(Path path) {
    try {
      return Files.isDirectory(path, NOFOLLOW_LINKS)
          && !Files.isReadable(path)
          && !Files.getOwner(path).equals(Files.getOwner(Path.of("/proc/self")));
    } catch (IOException gone) {
      return false;
    }
  }

  private static String move(Path file, Path place) {
    Path target = place.resolve(requireNonNull(file.getRoot()).relativize(file));
    // The program may have taken the right to write away from its own folders.
    var _ = requireNonNull(file.getParent()).toFile().setWritable(true);
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      var _ = file.toFile().setWritable(true);
    }
    try {
      Files.createDirectories(requireNonNull(target.getParent()));
      Files.move(file, target);
    } catch (IOException onAnotherVolume) {
      try {
        target = Files.move(file, file.resolveSibling(Ids.shortId("set-aside")));
      } catch (IOException e) {
        return "the guarded file %s appeared during the run and cannot be moved; look at it before you use its folder"
            .formatted(file);
      }
    }
    return "the guarded file %s appeared during the run, and was moved to %s; move it back if you trust it"
        .formatted(file, target);
  }
}

package dev.capstile.gateway.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.sandbox.TrackedFiles.Known;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes the unreadable files that cover denied ones. A tracked one gets the size and time that git
 * remembers, so git sees no change, and never commits it as empty or as deleted.
 */
final class HiddenFiles {
  private static final int MAX_LINK = 4095;

  private final MountPlan plan;
  private final Path scratch;
  private final Map<Path, TrackedFiles> repositories = new HashMap<>();
  private boolean anyTracked;
  private int count;

  HiddenFiles(MountPlan plan, Path scratch) {
    this.plan = plan;
    this.scratch = scratch;
  }

  /** A new file that holds nothing of the real one, and that nobody may open. */
  Path standInFor(Path file) throws IOException {
    Path standIn = scratch.resolve("hidden-" + count++);
    TrackedFiles git = repositoryOf(file).orElse(null);
    Known known = git == null ? null : git.find(file).orElse(null);
    if (git == null || known == null) {
      return Files.setPosixFilePermissions(Files.createFile(standIn), Set.of());
    }
    makeFile(standIn, known);
    date(standIn, known, git);
    return standIn;
  }

  /**
   * A new folder with a stand-in for each tracked file in a denied one; empty if there are none. It
   * shows no name that the program cannot read in git's index.
   */
  Optional<Path> standInForFolder(Path folder) throws IOException {
    TrackedFiles git = repositoryOf(folder).orElse(null);
    if (git == null || plan.accessTo(git.index()) == Access.NONE) {
      return Optional.empty();
    }
    Path standIn = scratch.resolve("hidden-" + count++);
    for (var tracked : git.below(folder).entrySet()) {
      Path file = tracked.getKey();
      Known known = tracked.getValue();
      if (plan.accessTo(file) == Access.NONE && existsAsSpelt(file)) {
        Path copy = standIn.resolve(folder.relativize(file));
        Files.createDirectories(requireNonNull(copy.getParent()));
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
          Files.createDirectories(copy);
        } else if (known.isLink()) {
          Files.createSymbolicLink(
              copy, Path.of("x".repeat(Math.clamp(known.size(), 1, MAX_LINK))));
        } else {
          makeFile(copy, known);
        }
        date(copy, known, git);
      }
    }
    return Optional.of(standIn).filter(Files::exists);
  }

  /** Whether a stand-in has been made for a tracked file. */
  boolean anyTracked() {
    return anyTracked;
  }

  private Optional<TrackedFiles> repositoryOf(Path path) {
    return TrackedFiles.repositoryOf(path)
        .map(top -> repositories.computeIfAbsent(top, TrackedFiles::new));
  }

  /** A name with {@code ..} or a link in it would put its stand-in somewhere else. */
  private static boolean existsAsSpelt(Path file) {
    Path folder = requireNonNull(file.getParent());
    return file.equals(file.normalize())
        && Files.exists(file, NOFOLLOW_LINKS)
        && DiskTree.realPath(folder.toString()).anyMatch(folder::equals);
  }

  private static void makeFile(Path standIn, Known known) throws IOException {
    try (var sparse = new RandomAccessFile(standIn.toFile(), "rw")) {
      sparse.setLength(known.size());
    }
  }

  /** Setting a time takes the right to open the file, so that is taken away afterwards. */
  private void date(Path standIn, Known known, TrackedFiles git) throws IOException {
    Files.getFileAttributeView(standIn, BasicFileAttributeView.class, NOFOLLOW_LINKS)
        .setTimes(FileTime.from(known.modified().truncatedTo(ChronoUnit.SECONDS)), null, null);
    if (Files.isRegularFile(standIn, NOFOLLOW_LINKS)) {
      Files.setPosixFilePermissions(
          standIn, known.isExecutable() ? Set.of(PosixFilePermission.OWNER_EXECUTE) : Set.of());
    }
    if (plan.accessTo(git.index()) == Access.WRITE) {
      git.trustTimeOf(known);
    }
    anyTracked = true;
  }
}

package dev.capstile.gateway.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.gateway.process.Executables;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/**
 * The folders that a sandbox makes on the machine, because a mount needs something to cover. A
 * placeholder holds one empty folder for each sandbox that uses it, so git does not show it and the
 * last sandbox to end removes it. A shell does the removing, also if this process is killed, and
 * with {@code rmdir}, which cannot lose a file.
 */
public final class Placeholders {
  private static final OwnedNames MARKS = new OwnedNames(".capstile-run-");

  /** Git reads "take the settings from this same folder", which changes nothing. */
  private static final String SAME_FOLDER = ".\n";

  /** If the input ends without a line, the gate was killed, and its sandbox is still ending. */
  private static final String REMOVE =
      """
      trap '' HUP INT QUIT TERM
      read -r _ || sleep 0.2
      scratch=$1
      shift
      [ $# = 0 ] || rmdir -- "$@"
      for each; do
        case $each in */commondir.capstile) [ -d "$each" ] || rm -f -- "${each%.capstile}" ;; esac
      done
      rm -rf -- "$scratch"
      """;

  private final String mark = MARKS.next();
  private final Process remover;
  private final Set<Path> unmade = new HashSet<>();

  /** Makes what the plan needs. {@code scratch} is removed with all that it holds at the end. */
  Placeholders(MountPlan plan, Path scratch) throws IOException {
    Set<Path> made = new TreeSet<>(Comparator.reverseOrder());
    for (Mount mount : plan.mounts().values()) {
      if (mount.kind() == Mount.Kind.NEW_FOLDER) {
        for (Path at = mount.path(); at != null && Files.notExists(at); at = at.getParent()) {
          made.add(at);
        }
      }
      if (isMarked(mount)) {
        made.addAll(List.of(marksOf(mount.path()), marksOf(mount.path()).resolve(mark)));
      }
    }
    // In a session of its own, a signal to the gate's process group does not reach it.
    List<String> words = new ArrayList<>();
    Executables.find("setsid", "/usr/bin:/bin").ifPresent(setsid -> words.add(setsid.toString()));
    words.addAll(List.of("/bin/sh", "-c", REMOVE, "capstile-cleanup", scratch.toString()));
    made.forEach(path -> words.add(path.toString()));
    var builder =
        new ProcessBuilder(words)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("PATH", "/usr/bin:/bin:/run/current-system/sw/bin");
    remover = builder.start();
    for (Mount mount : plan.mounts().values()) {
      make(mount);
    }
  }

  /** Whether a path is a placeholder of some sandbox, and so stands for a missing file. */
  public static boolean isOne(Path path) {
    if (path.endsWith(GitFolder.COMMON_DIR)) {
      return Files.isDirectory(marksOf(path)) && path.toFile().length() == SAME_FOLDER.length();
    }
    if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
      return false;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      boolean marked = false;
      for (Path entry : entries) {
        if (isMark(entry)) {
          marked = true;
        } else if (!entry.endsWith(HeldNames.WORKTREES) || !isOne(entry)) {
          return false;
        }
      }
      return marked;
    } catch (IOException | DirectoryIteratorException unreadable) {
      return false;
    }
  }

  /**
   * Whether a file is missing or is a placeholder. One that is being made or removed is an empty
   * folder for a moment, so any other folder is looked at twice.
   */
  public static boolean standsForNothing(Path file) {
    if (Files.isDirectory(file, NOFOLLOW_LINKS) && !isOne(file)) {
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
    return isOne(file) || Files.notExists(file, NOFOLLOW_LINKS);
  }

  /** Whether a mount has nothing to cover, as in a folder where this user cannot write. */
  boolean lacks(Mount mount) {
    return unmade.contains(mount.path());
  }

  void remove() {
    try (OutputStream line = remover.getOutputStream()) {
      line.write('\n');
    } catch (IOException _) {
      // Somebody ended the shell. The next sandbox takes over what is left.
    }
    remover.onExit().join();
  }

  private void make(Mount mount) {
    Path path = mount.path();
    try {
      if (isMarked(mount)) {
        Files.createDirectories(marksOf(path).resolve(mark));
        removeStaleMarks(marksOf(path));
        if (mount.kind() == Mount.Kind.RESERVED_FOR_GIT && Files.notExists(path, NOFOLLOW_LINKS)) {
          // Git stops at an empty one, so it appears with its text.
          Path draft = Files.writeString(marksOf(path).resolve(mark + ".new"), SAME_FOLDER);
          Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
      } else if (mount.kind() == Mount.Kind.NEW_FOLDER) {
        Files.createDirectories(path);
      }
    } catch (IOException e) {
      unmade.add(path);
    }
  }

  /** Those of a sandbox whose shell was killed too, or that a power cut ended. */
  private static void removeStaleMarks(Path folder) throws IOException {
    for (Path stale : MARKS.abandonedIn(folder)) {
      var _ = stale.toFile().delete();
    }
  }

  /** A folder with such a name that holds something was made by a program, and is searched. */
  private static boolean isMark(Path entry) {
    if (!String.valueOf(entry.getFileName()).startsWith(MARKS.prefix())) {
      return false;
    }
    String[] inside = entry.toFile().list();
    return inside == null ? Files.notExists(entry, NOFOLLOW_LINKS) : inside.length == 0;
  }

  private static boolean isMarked(Mount mount) {
    return switch (mount.kind()) {
      case RESERVED, RESERVED_FOR_GIT -> true;
      case NEW_FOLDER -> mount.path().endsWith(HeldNames.WORKTREES);
      case READ, WRITE, EMPTY, UNREADABLE -> false;
    };
  }

  private static Path marksOf(Path placeholder) {
    return placeholder.endsWith(GitFolder.COMMON_DIR)
        ? placeholder.resolveSibling(GitFolder.COMMON_DIR + ".capstile")
        : placeholder;
  }
}

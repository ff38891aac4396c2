package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.internal.scope.file.GitIndex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What one repository's index (gitformat-index) remembers of its files. The few that matter are
 * searched for by name, which is much quicker than reading every entry.
 */
final class TrackedFiles {
  // Offsets in an entry. Its flags hold the length of the name, which follows them.
  private static final int SECONDS = 8;
  private static final int NANOS = 12;
  private static final int MODE = 24;
  private static final int SIZE = 36;
  private static final int FLAGS = 60;
  private static final int NAME = 62;

  /** The third byte of a regular file's mode. */
  private static final char REGULAR_FILE = 0x81;

  /** One file, as it was when git last looked at it. */
  record Known(int mode, long size, Instant modified) {
    boolean isLink() {
      return mode == 0120000;
    }

    boolean isExecutable() {
      return mode == 0100755;
    }
  }

  private final Path top;
  private Path index;
  private String text = "";
  private boolean timesChecked;

  /** {@code top} is the working tree. It tracks nothing if its index cannot be read. */
  TrackedFiles(Path top) {
    this.top = top;
    this.index = top.resolve(".git/index");
    try {
      index = GitIndex.gitFolder(top).toRealPath().resolve("index");
      text = Files.isRegularFile(index, NOFOLLOW_LINKS) ? Files.readString(index, ISO_8859_1) : "";
    } catch (IOException | IllegalArgumentException _) {
      // Git cannot read it either.
    }
  }

  /** The working tree that a path lies in. */
  static Optional<Path> repositoryOf(Path path) {
    Path top = path.getParent();
    while (top != null && !Files.exists(top.resolve(".git"))) {
      top = top.getParent();
    }
    return Optional.ofNullable(top);
  }

  /** The working tree that a folder is, or lies in. */
  static Optional<Path> workingTreeAt(Path folder) {
    return repositoryOf(folder.resolve(".git"));
  }

  /** The real path of the folder that holds a working tree's index, if there is one. */
  static Stream<Path> gitFolderOf(Path top) {
    try {
      return Stream.of(GitIndex.gitFolder(top).toRealPath());
    } catch (IOException | IllegalArgumentException broken) {
      return Stream.empty();
    }
  }

  /** The index's real path. */
  Path index() {
    return index;
  }

  Optional<Known> find(Path file) {
    return Optional.ofNullable(startingWith(nameOf(file) + '\0').get(file));
  }

  /** The files at any depth in a folder. An agent may have written their names. */
  Map<Path, Known> below(Path folder) {
    return startingWith(nameOf(folder) + '/');
  }

  /** The files that git has put in its index without writing them, which leaves all times zero. */
  List<Path> notCheckedOut() {
    String start = "\0".repeat(MODE + 2) + REGULAR_FILE;
    List<Path> files = new ArrayList<>();
    for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
      entryNamedAt(at + NAME).ifPresent(entry -> files.add(entry.getKey()));
    }
    return files;
  }

  /**
   * Git reads a file that is from the same second as its index, as after a clone, in case it
   * changed later in that second. If the finer times show that no file did, the index is dated a
   * second on, as {@code git status} would do.
   */
  void trustTimeOf(Known file) throws IOException {
    Instant written = Files.getLastModifiedTime(index).toInstant();
    if (timesChecked || written.getEpochSecond() != file.modified().getEpochSecond()) {
      return;
    }
    timesChecked = true;
    Instant next = Instant.ofEpochSecond(written.getEpochSecond() + 1);
    while (Instant.now().isBefore(next) && Instant.now().isAfter(written)) {
      LockSupport.parkNanos(Duration.between(Instant.now(), next).toNanos());
    }
    if (GitIndex.files(top)
        .filter(
            files -> files.stream().noneMatch(each -> changedUnseen(top.resolve(each), written)))
        .isPresent()) {
      Files.setLastModifiedTime(index, FileTime.from(next));
    }
  }

  /**
   * Whether a file changed after the index was written, in the same second and at the same size.
   */
  private boolean changedUnseen(Path file, Instant written) {
    long millis = file.toFile().lastModified();
    if (millis < written.toEpochMilli() || millis / 1000 != written.getEpochSecond()) {
      return false;
    }
    return find(file)
        .map(
            known ->
                known.size() == file.toFile().length()
                    && known.modified().toEpochMilli() % 1000 != millis % 1000)
        .orElse(true);
  }

  private Map<Path, Known> startingWith(String start) {
    Map<Path, Known> found = new LinkedHashMap<>();
    for (int at = text.indexOf(start, NAME); at >= 0; at = text.indexOf(start, at + 1)) {
      entryNamedAt(at).ifPresent(entry -> found.put(entry.getKey(), entry.getValue()));
    }
    return found;
  }

  /** Empty if no entry's name starts at that place in the index. */
  private Optional<Map.Entry<Path, Known>> entryNamedAt(int at) {
    int end = text.indexOf('\0', at);
    if (end <= at) {
      return Optional.empty();
    }
    var entry = ByteBuffer.wrap(text.substring(at - NAME, at).getBytes(ISO_8859_1));
    if (entry.getChar(FLAGS) != end - at) {
      return Optional.empty();
    }
    long seconds = Integer.toUnsignedLong(entry.getInt(SECONDS));
    return Optional.of(
        Map.entry(
            top.resolve(new String(text.substring(at, end).getBytes(ISO_8859_1), UTF_8)),
            new Known(
                entry.getInt(MODE),
                Integer.toUnsignedLong(entry.getInt(SIZE)),
                Instant.ofEpochSecond(seconds, entry.getInt(NANOS)))));
  }

  /** With one character for each byte, as {@link #text} has it. */
  private String nameOf(Path path) {
    return new String(top.relativize(path).toString().getBytes(UTF_8), ISO_8859_1);
  }
}

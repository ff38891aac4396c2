package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.scope.file.GitIndex;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes the unreadable files that cover denied ones, and keeps git from tripping over them. Git
 * ignores those that are untracked. A tracked one gets the size and time that git remembers, so git
 * sees no change, and never commits an empty file in its place.
 */
final class HiddenFiles {
  // Offsets in an entry of git's index (gitformat-index), whose name follows its flags.
  private static final int SECONDS = 8;
  private static final int SIZE = 36;
  private static final int FLAGS = 60;

  private final MountPlan plan;
  private final Path scratch;
  private final Map<Path, String> indexes = new HashMap<>();
  private int count;

  HiddenFiles(MountPlan plan, Path scratch) {
    this.plan = plan;
    this.scratch = scratch;
  }

  /** A new file that holds nothing of the real one, and that nobody may open. */
  Path standInFor(Path file) throws IOException {
    Path standIn = Files.createFile(scratch.resolve("hidden-" + count++));
    Path top = repositoryOf(file);
    ByteBuffer entry = top == null ? null : indexEntry(top, file);
    if (top != null && entry != null) {
      try (var sparse = new RandomAccessFile(standIn.toFile(), "rw")) {
        sparse.setLength(Integer.toUnsignedLong(entry.getInt(SIZE)));
      }
      long seconds = Integer.toUnsignedLong(entry.getInt(SECONDS));
      Files.setLastModifiedTime(standIn, FileTime.from(Instant.ofEpochSecond(seconds)));
      trustTimes(top, seconds);
    }
    boolean executable = entry != null && Files.isExecutable(file);
    return Files.setPosixFilePermissions(
        standIn, executable ? Set.of(PosixFilePermission.OWNER_EXECUTE) : Set.of());
  }

  /** Adds git's settings to the environment. {@code shared} is the folder that the program sees. */
  void tellGit(Map<String, String> env, SandboxSpec spec, Path shared) throws IOException {
    List<Path> hidden = plan.paths(Mount.Kind.UNREADABLE);
    if (hidden.isEmpty()) {
      return;
    }
    Path usual = spec.home().resolve(".config/git/ignore");
    List<String> ignored = new ArrayList<>();
    if (Files.isRegularFile(usual, NOFOLLOW_LINKS) && plan.accessTo(usual) != Access.NONE) {
      ignored.add(new String(Files.readAllBytes(usual), UTF_8));
    }
    for (Path file : hidden) {
      String name =
          requireNonNullElse(repositoryOf(file), spec.folder()).relativize(file).toString();
      ignored.add("/" + name.replaceAll("[\\\\*?\\[ ]", "\\\\$0").replace('\n', '?'));
    }
    Files.write(shared.resolve("gitignore"), ignored);
    addSetting(env, "core.excludesFile", SandboxSockets.INSIDE.resolve("gitignore").toString());
    if (!indexes.isEmpty()) {
      addSetting(env, "core.checkStat", "minimal");
      addSetting(env, "core.trustctime", "false");
    }
  }

  private static void addSetting(Map<String, String> env, String key, String value) {
    String count = env.getOrDefault("GIT_CONFIG_COUNT", "");
    int index = count.matches("\\d{1,4}") ? Integer.parseInt(count) : 0;
    env.put("GIT_CONFIG_KEY_" + index, key);
    env.put("GIT_CONFIG_VALUE_" + index, value);
    env.put("GIT_CONFIG_COUNT", String.valueOf(index + 1));
  }

  private static @Nullable Path repositoryOf(Path file) {
    Path top = file.getParent();
    while (top != null && !Files.exists(top.resolve(".git"))) {
      top = top.getParent();
    }
    return top;
  }

  /** Null if the file is untracked. It is found by its name and the name's length before it. */
  private @Nullable ByteBuffer indexEntry(Path top, Path file) {
    byte[] name = top.relativize(file).toString().getBytes(UTF_8);
    String wanted =
        ""
            + (char) (name.length >> 8)
            + (char) (name.length & 0xff)
            + new String(name, ISO_8859_1)
            + '\0';
    String index = indexes.computeIfAbsent(top, HiddenFiles::readIndex);
    int at = index.indexOf(wanted);
    return at < FLAGS
        ? null
        : ByteBuffer.wrap(index.substring(at - FLAGS, at).getBytes(ISO_8859_1));
  }

  private static String readIndex(Path top) {
    Path index = top.resolve(".git/index");
    try {
      return Files.isRegularFile(index, NOFOLLOW_LINKS) ? Files.readString(index, ISO_8859_1) : "";
    } catch (IOException unreadable) {
      return "";
    }
  }

  /**
   * Git reads a file that is from the same second as its index, as after a clone, in case it
   * changed later in that second. If the finer times show that no file did, the index is dated a
   * second on, as {@code git status} would do.
   */
  private void trustTimes(Path top, long seconds) throws IOException {
    Path index = top.resolve(".git/index");
    Instant written = Files.getLastModifiedTime(index).toInstant();
    Instant next = Instant.ofEpochSecond(seconds + 1);
    if (written.getEpochSecond() != seconds || plan.accessTo(index) != Access.WRITE) {
      return;
    }
    while (Instant.now().isBefore(next) && Instant.now().isAfter(written)) {
      LockSupport.parkNanos(Duration.between(Instant.now(), next).toNanos());
    }
    if (GitIndex.files(top)
        .filter(
            files ->
                files.stream().noneMatch(file -> changedUnseen(top, top.resolve(file), written)))
        .isPresent()) {
      Files.setLastModifiedTime(index, FileTime.from(next));
    }
  }

  /**
   * Whether a file changed after the index was written, in the same second and at the same size.
   */
  private boolean changedUnseen(Path top, Path file, Instant written) {
    long millis = file.toFile().lastModified();
    if (millis < written.toEpochMilli() || millis / 1000 != written.getEpochSecond()) {
      return false;
    }
    ByteBuffer entry = indexEntry(top, file);
    return entry == null
        || (entry.getInt(SIZE) == (int) file.toFile().length()
            && entry.getInt(SECONDS + Integer.BYTES) / 1_000_000 != millis % 1000);
  }
}

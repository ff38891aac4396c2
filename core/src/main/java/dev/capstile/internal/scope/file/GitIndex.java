package dev.capstile.internal.scope.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads which files a git repository tracks, from versions 2 and 3 of its index (gitformat-index).
 * Running git for this would run programs that the repository's own settings name.
 */
public final class GitIndex {
  /** Some 300,000 files. */
  private static final long MAX_BYTES = 32 << 20;

  private static final int SIGNATURE = 0x44495243;
  private static final int HASH_BYTES = 20;

  /** Times, device, inode, mode, owner, size and the object's hash. */
  private static final int BEFORE_FLAGS = 40 + HASH_BYTES;

  private static final int EXTENDED = 0x4000;
  private static final int MAX_NAME = 0xFFF;

  private GitIndex() {}

  /** The paths within the working tree; empty unless the index surely lists them all. */
  public static Optional<List<Path>> files(Path workingTree) {
    try {
      Path git = gitFolder(workingTree);
      Path index = git.resolve("index");
      if (Files.notExists(index) && Files.isRegularFile(git.resolve("HEAD"))) {
        return Optional.of(List.of());
      }
      return Files.isRegularFile(index) && Files.size(index) <= MAX_BYTES
          ? read(ByteBuffer.wrap(Files.readAllBytes(index)), workingTree)
          : Optional.empty();
    } catch (IOException | BufferUnderflowException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  /** The folder that holds the index. In a worktree or a submodule, {@code .git} names it. */
  public static Path gitFolder(Path workingTree) throws IOException {
    Path git = workingTree.resolve(".git");
    return Files.isRegularFile(git) && Files.size(git) < MAX_NAME
        ? workingTree.resolve(Files.readString(git).strip().replaceFirst("^gitdir: ", ""))
        : git;
  }

  private static Optional<List<Path>> read(ByteBuffer index, Path workingTree) {
    if (index.getInt() != SIGNATURE || !List.of(2, 3).contains(index.getInt())) {
      return Optional.empty();
    }
    List<Path> files = new ArrayList<>();
    for (int left = index.getInt(); left > 0; left--) {
      int start = index.position();
      int flags = index.position(start + BEFORE_FLAGS).getChar();
      if ((flags & EXTENDED) != 0) {
        index.getChar();
      }
      var name = new ByteArrayOutputStream();
      for (byte next = index.get(); next != 0; next = index.get()) {
        name.write(next);
      }
      // With another kind of hash, the flags are elsewhere and do not hold the name's length.
      if (Math.min(name.size(), MAX_NAME) != (flags & MAX_NAME)) {
        return Optional.empty();
      }
      files.add(workingTree.getFileSystem().getPath(name.toString(UTF_8)));
      index.position(start + (index.position() - start + 7) / 8 * 8);
    }
    // An extension that does not start with a capital says that entries are kept elsewhere.
    while (index.remaining() > HASH_BYTES) {
      int first = index.getInt() >>> 24;
      int size = index.getInt();
      if (first < 'A' || first > 'Z' || size < 0) {
        return Optional.empty();
      }
      index.position(index.position() + size);
    }
    return Optional.of(files);
  }
}

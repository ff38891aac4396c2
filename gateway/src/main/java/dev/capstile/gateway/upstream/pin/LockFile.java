package dev.capstile.gateway.upstream.pin;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.capstile.gateway.sandbox.Placeholders;
import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The {@code capstile.lock} of a configuration, which may not exist. */
public record LockFile(Path path) {
  /** The one in the configuration's folder. */
  public static LockFile in(Path folder) {
    return new LockFile(folder.resolve("capstile.lock"));
  }

  /** Whether it could be written, which it cannot in a read-only folder. */
  public boolean isWritable() {
    return Files.isWritable(path.toAbsolutePath().resolveSibling("."));
  }

  /** What no agent may reach. */
  public List<Path> ownFiles() {
    return List.of(path, draft());
  }

  /**
   * Empty only if the file is certainly absent: a broken link is a damaged lock.
   *
   * @throws dev.capstile.internal.source.InvalidConfiguration if it cannot be read as a lock
   */
  public Optional<PinnedDefinitions> read() {
    return Placeholders.standsForNothing(path)
        ? Optional.empty()
        : Optional.of(
            LockFileFormat.parse(
                TextFiles.bytes(path, origin(), "the lock file"), path.toString()));
  }

  /**
   * Replaces the lock in one step, unless it is no longer {@code before}. Only one process can hold
   * the draft, so none undoes another's work.
   *
   * @param record runs just before; if it throws, the lock stays as it was
   */
  public void replace(PinnedDefinitions before, PinnedDefinitions after, Runnable record)
      throws IOException {
    String text = LockFileFormat.of(after);
    if (text.length() > TextFiles.MAX_BYTES) {
      throw origin().error("the tools' definitions are larger than " + TextFiles.MAX_SIZE);
    }
    if (Placeholders.isOne(path)) {
      throw new IOException(path + " cannot be made while a sandbox is running in its folder");
    }
    claimDraft();
    try {
      if (!read().orElse(PinnedDefinitions.EMPTY).label().equals(before.label())) {
        throw new IOException(path + " was changed meanwhile; run the command again");
      }
      Files.writeString(draft(), text, WRITE, SYNC);
      record.run();
      Files.move(draft(), path, ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(draft());
      throw e;
    }
  }

  private void claimDraft() throws IOException {
    try {
      Files.createFile(draft());
    } catch (FileAlreadyExistsException e) {
      throw new IOException(draft() + " exists; remove it if no other 'pin' is running", e);
    } catch (FileSystemException e) {
      throw new IOException("cannot write in the folder of " + path, e);
    }
  }

  private Path draft() {
    return path.resolveSibling(path.getFileName() + ".new");
  }

  private Origin origin() {
    return new Origin(path.toString(), 0);
  }
}

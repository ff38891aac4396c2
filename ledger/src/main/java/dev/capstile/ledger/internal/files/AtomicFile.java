package dev.capstile.ledger.internal.files;

import dev.capstile.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A private file that gets its name once it is whole and synced, or never. */
public final class AtomicFile implements AutoCloseable {
  private final Path path;
  private final Path name;

  private AtomicFile(Path path, Path name) {
    this.path = path;
    this.name = name;
  }

  /**
   * Starts an empty temporary file in the folder of {@code name}.
   *
   * @param what the kind of file, such as "an archive"
   * @throws StoreException if the name is taken, or its folder is missing
   */
  public static AtomicFile of(Path name, String what) throws IOException {
    Path folder = name.toAbsolutePath().resolveSibling(".").normalize();
    if (Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
      throw new StoreException(name + " exists already, and " + what + " is never replaced", null);
    }
    if (!Files.isDirectory(folder)) {
      throw new StoreException("the folder " + folder + " does not exist", null);
    }
    return new AtomicFile(
        Files.createTempFile(folder, ".capstile-", ".draft", PrivateFiles.ownerOnly(folder)), name);
  }

  /** Where to write. */
  public Path path() {
    return path;
  }

  /** Gives the file its name, and fails if that was taken meanwhile. */
  public void publish() throws IOException {
    DiskSync.sync(path);
    DiskSync.sync(Files.move(path, name));
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }
}

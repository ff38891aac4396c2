package dev.capstile.ledger.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Makes a file survive a loss of power. */
public final class DiskSync {
  private DiskSync() {}

  /** Syncs a file and its name. Only a POSIX system lets a folder be opened for that. */
  public static void sync(Path file) throws IOException {
    boolean posix = file.getFileSystem().supportedFileAttributeViews().contains("posix");
    force(file, posix ? StandardOpenOption.READ : StandardOpenOption.WRITE);
    if (posix) {
      force(requireNonNull(file.toRealPath().getParent()), StandardOpenOption.READ);
    }
  }

  private static void force(Path path, StandardOpenOption mode) throws IOException {
    try (FileChannel channel = FileChannel.open(path, mode)) {
      channel.force(true);
    }
  }
}

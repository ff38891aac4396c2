package dev.capstile.app.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A new folder, which closing removes with all that is in it. */
public final class TempFolder implements AutoCloseable {
  private final Path folder;

  public TempFolder(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "capstile-");
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.toList().reversed()) {
        Files.delete(path);
      }
    }
  }
}

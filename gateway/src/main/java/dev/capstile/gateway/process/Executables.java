package dev.capstile.gateway.process;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell does. */
public final class Executables {
  private Executables() {}

  /** The first executable file of this name in a list of folders spelt like {@code PATH}. */
  public static Optional<Path> find(String name, String folders) {
    return all(name, folders).findFirst();
  }

  /** All of them, in order. */
  public static Stream<Path> all(String name, String folders) {
    return Stream.of((name.contains("/") ? "" : folders).split(":", -1))
        .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }
}

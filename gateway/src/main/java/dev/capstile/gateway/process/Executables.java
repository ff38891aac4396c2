package dev.capstile.gateway.process;

import java.io.File;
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
    return all(name, folders, Path.of("").toAbsolutePath());
  }

  /** The same for a program whose working folder is {@code base}. A name with a slash is a path. */
  static Stream<Path> all(String name, String folders, Path base) {
    return Stream.of((name.contains("/") ? "" : folders).split(File.pathSeparator, -1))
        .map(folder -> base.resolve(folder).resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }
}

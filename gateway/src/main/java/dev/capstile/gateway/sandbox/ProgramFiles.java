package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.process.Executables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a sandbox must show for the program that the user named to start, wherever it is installed.
 */
final class ProgramFiles {
  private static final Pattern INTERPRETER =
      Pattern.compile("#! *(?:/usr/bin/env +(?:-S +)?)?([^\\s\\x00]+)");

  private ProgramFiles() {}

  /** The first word of {@code command} is a path. The two folders are real ones. */
  static List<Path> of(List<String> command, Path project, Path home) {
    // The rules say what is seen of a project. The home folder, where an editor may start an agent,
    // is none, and programs are installed under it.
    Predicate<Path> inProject = path -> path.startsWith(project) && !home.startsWith(project);
    Path program = Path.of(command.getFirst());
    Stream<Path> script =
        command.stream()
            .skip(1)
            .limit(1)
            .filter(word -> word.matches("/.*/node_modules/.*"))
            .map(Path::of);
    List<Path> named =
        Stream.of(Stream.of(program), interpreterOf(program).stream(), script)
            .flatMap(Function.identity())
            .toList();
    return Stream.concat(
            named.stream()
                .flatMap(file -> DiskTree.realPath(file.toString()))
                .flatMap(
                    file -> inProject.test(file) ? Stream.of(file) : withLibraries(file, project)),
            named.stream()
                .flatMap(ProgramFiles::virtualEnvironmentOf)
                .filter(part -> !inProject.test(part) && !project.startsWith(part)))
        .distinct()
        .toList();
  }

  /** Its {@code python} is a link to another, which finds the packages by where that link lies. */
  private static Stream<Path> virtualEnvironmentOf(Path file) {
    return DiskTree.realPath(String.valueOf(file.getParent()))
        .filter(bin -> bin.endsWith("bin") && Files.exists(bin.resolveSibling("pyvenv.cfg")))
        .flatMap(bin -> Stream.of("bin", "lib", "lib64", "pyvenv.cfg").map(bin::resolveSibling));
  }

  /** A program from npm needs the packages beside it, and one in {@code bin} the {@code lib}. */
  private static Stream<Path> withLibraries(Path file, Path project) {
    Path folder = requireNonNull(file.getParent());
    Path libraries = folder.endsWith("bin") ? folder.resolveSibling("lib") : file;
    for (Path at = folder; at != null; at = at.getParent()) {
      if (at.endsWith("node_modules")) {
        libraries = at;
      }
    }
    return project.startsWith(libraries) ? Stream.of(file) : Stream.of(file, libraries);
  }

  private static Optional<Path> interpreterOf(Path program) {
    try (InputStream in = Files.newInputStream(program)) {
      Matcher first = INTERPRETER.matcher(new String(in.readNBytes(256), UTF_8));
      return first.lookingAt()
          ? Executables.find(first.group(1), System.getenv().getOrDefault("PATH", ""))
          : Optional.empty();
    } catch (IOException | InvalidPathException unreadable) {
      return Optional.empty();
    }
  }
}

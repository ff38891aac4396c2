package dev.capstile.e2e.launcher;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/**
 * The real launcher in a tiny source tree. Its mvnw takes milliseconds, "builds" the {@link
 * StubProgram}, and has the worst habits of a build: it prints on standard output and eats standard
 * input.
 */
final class ScratchCheckout {
  static final String SOURCE = "core/src/main/java/A.java";

  /** Stands in for the script that makes the JVM's cache, which takes seconds. */
  static final String WARM_UP = ".mvn/warm-up.sh";

  /** While this file exists, a build waits. */
  static final String HOLD = "hold";

  /** While this file exists, a build fails. */
  static final String BREAK = "break";

  private static final String MVNW =
      """
      #!/bin/sh
      echo started >>builds.log
      echo "noise from the build"
      cat >/dev/null
      while [ -e hold ]; do sleep 0.05; done
      [ ! -e break ] || exit 1
      for option; do
        case $option in -Dlauncher.directory=*) program=${option#*=}/program ;; esac
      done
      mkdir -p "$program" && cp probe.jar "$program/capstile.jar"
      """;

  private final Path root;

  ScratchCheckout(Path root) throws IOException {
    this.root = root;
    Files.createDirectories(file(".mvn"));
    for (String script :
        List.of(
            "capstile",
            ".mvn/find-jdk.sh",
            ".mvn/start-jvm.sh",
            ".mvn/fail-closed.sh",
            ".mvn/current-build.sh")) {
      Files.copy(Checkout.file(script), file(script), COPY_ATTRIBUTES);
    }
    for (String empty : List.of("pom.xml", "core/pom.xml", SOURCE, "builds.log")) {
      write(empty, "");
    }
    Files.setPosixFilePermissions(
        write("mvnw", MVNW), PosixFilePermissions.fromString("rwx------"));
    write(WARM_UP, "mkdir \"$2\"");
    StubProgram.writeJar(file("probe.jar"));
  }

  Path file(String name) {
    return root.resolve(name);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    return Files.writeString(file(name), text);
  }

  int buildsStarted() throws IOException {
    return Files.readAllLines(file("builds.log")).size();
  }

  Command launch(String... arguments) {
    return Command.of(
            Stream.concat(Stream.of(file("capstile").toString()), Stream.of(arguments)).toList())
        .minimalEnv();
  }
}

package dev.capstile.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds and runs other programs. */
final class Programs {
  private Programs() {}

  /** A program on the PATH, or in {@code /usr/sbin}, where Debian puts nginx. */
  static String find(String name, String debianPackage) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .map(Path::toString)
        .orElseThrow(
            () ->
                new BenchmarkFailure(
                    "%s is missing; on Debian: sudo apt install %s"
                        .formatted(name, debianPackage)));
  }

  /** Runs a program to its end, and returns what it printed. */
  static String output(ProcessBuilder program) throws IOException, InterruptedException {
    Process process = program.redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new BenchmarkFailure(
          "%s exited with %d: %s"
              .formatted(program.command().getFirst(), process.exitValue(), output));
    }
    return output;
  }

  /** Asks a program to end, and waits until it has. */
  static void end(Process process) {
    process.destroy();
    process.onExit().join();
  }

  /** Gives a running JVM a diagnostic command. */
  static String jcmd(long pid, String... words) throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    List<String> command = new ArrayList<>(List.of(jcmd.toString(), Long.toString(pid)));
    command.addAll(List.of(words));
    return output(new ProcessBuilder(command));
  }
}

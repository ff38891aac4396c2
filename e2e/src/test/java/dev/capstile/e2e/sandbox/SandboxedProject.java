package dev.capstile.e2e.sandbox;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A home folder with a project in it, and {@code capstile run} for its agent {@code coder}. */
final class SandboxedProject {
  static final String SECRET = "tide-key-7731";

  /** Who starts {@code run}. */
  enum User {
    AS_THE_TEST,
    ROOT,
    ORDINARY
  }

  final Path home;
  final Path folder;
  private final User user;

  SandboxedProject(Path temp, User user) throws IOException {
    Node.onPath("bwrap");
    this.user = user;
    this.home = Files.createDirectory(temp.toRealPath().resolve("home"));
    this.folder = Files.createDirectory(home.resolve("project"));
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  void configure(String yaml) throws IOException {
    write("capstile.yaml", "version: 1\n" + yaml);
  }

  /** Runs a shell script outside the sandbox, as the project's user. */
  ProcessResult outside(String script) {
    return command(List.of("/bin/sh", "-ec", script)).run().assertExit(0);
  }

  /** {@code capstile run} with a bash script. */
  Command run(String script, String... options) {
    List<String> words = new ArrayList<>(List.of("run", "--agent", "coder"));
    words.addAll(List.of(options));
    words.addAll(List.of("--", "bash", "-c", script));
    return capstile(words.toArray(String[]::new));
  }

  Command capstile(String... arguments) {
    return command(Capstile.commandLine(arguments));
  }

  /** Every path in the home folder, but for what git and the gate keep for themselves. */
  List<String> listing() throws IOException {
    try (Stream<Path> paths = Files.walk(home)) {
      return paths
          .map(path -> home.relativize(path).toString())
          .filter(
              name ->
                  !name.matches(
                      ".*/\\.capstile(/.*)?|.*\\.git/(objects|logs|refs|index|COMMIT_EDITMSG).*"))
          .sorted()
          .toList();
    }
  }

  /** Each call as its door and its outcome. */
  List<String> audit() {
    return InProcessCli.audit(folder).stream()
        .map(call -> call.path("door").asString() + " " + call.path("outcome").asString())
        .toList();
  }

  Command command(List<String> words) {
    boolean root = System.getProperty("user.name").equals("root");
    List<String> line = new ArrayList<>();
    if (user == User.ORDINARY && root) {
      Command.of(List.of("chown", "-hR", "65534:65534", home.getParent().toString()))
          .run()
          .assertExit(0);
      line.addAll(
          List.of(
              Node.onPath("setpriv").toString(),
              "--reuid=65534",
              "--regid=65534",
              "--clear-groups"));
    } else if (user == User.ROOT && !root) {
      line.addAll(List.of(Node.onPath("unshare").toString(), "--map-root-user"));
    }
    line.addAll(words);
    return Command.of(line).minimalEnv().env("HOME", home.toString()).in(folder);
  }
}

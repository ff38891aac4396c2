package dev.capstile.app.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder with a configuration and a small MCP server that logs the calls it gets. */
record NotesProject(Path config) {

  static NotesProject in(Path folder) throws IOException {
    for (String name : List.of("notes.yaml", "notes-server.sh")) {
      try (InputStream resource = NotesProject.class.getResourceAsStream(name)) {
        Files.copy(resource, folder.resolve(name));
      }
    }
    return new NotesProject(folder.resolve("notes.yaml"));
  }

  CliRun run(String... args) {
    return runWithInput("", args);
  }

  CliRun runWithInput(String input, String... args) {
    return CliRun.withInput(
        input, Stream.concat(Stream.of("-c", config), Stream.of(args)).toArray());
  }

  /** The {@code tools/call} requests that reached the server. */
  List<String> received() throws IOException {
    Path log = config.resolveSibling("received.jsonl");
    return Files.exists(log) ? Files.readAllLines(log) : List.of();
  }
}

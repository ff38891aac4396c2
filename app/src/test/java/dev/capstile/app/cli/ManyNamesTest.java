package dev.capstile.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message about an unknown name stays short, and offers the nearest names first. */
final class ManyNamesTest {
  @ParameterizedTest
  @CsvSource({
    "call --agent=agnt-777 notes__append, agent-777",
    "token create --agent=agnt-777, agent-777",
    "report --agent=agnt-777, agent-777",
    "call --agent=agent-1 --task=tsk-777 notes__append, task-777",
  })
  void amongAThousand(String command, String nearest, @TempDir Path folder) throws IOException {
    NotesProject notes = NotesProject.in(folder);
    Files.writeString(
        notes.config(),
        "version: 1\nagents:\n"
            + many("  agent-%d: {allow: [notes.read]}\n")
            + "tasks:\n"
            + many("  task-%d: {required_caps: [notes.read]}\n"));

    CliRun run = notes.run(command.split(" "));

    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).hasSizeLessThan(500).contains(" " + nearest + ", ", "and 990 more");
  }

  @Test
  void amongAThousandRoles(@TempDir Path folder) throws IOException {
    NotesProject notes = NotesProject.in(folder);
    Files.writeString(
        notes.config(),
        "version: 1\nagents: {a: {roles: [rle-777]}}\nroles:\n"
            + many("  role-%d: {allow: [notes.read]}\n"));

    assertThat(notes.run("check").err()).hasSizeLessThan(500).contains("are role-777, ");
  }

  private static String many(String line) {
    return IntStream.range(0, 1000).mapToObj(line::formatted).collect(joining());
  }
}

package dev.capstile.app.demo;

import dev.capstile.app.cli.common.TempFolder;
import dev.capstile.app.cli.common.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plays the scenes in order. */
public final class Demo {
  private static final List<Scene> SCENES =
      List.of(
          new LabScene(),
          new RetryScene(),
          new DryRunScene(),
          new MissingFieldsScene(),
          new PreflightScene(),
          new TaskScene(),
          new ApprovalScene());

  private Demo() {}

  /** Gives the tour in a new folder under {@code temporary}, and leaves nothing behind. */
  public static void play(Terminal terminal, Path temporary) throws IOException {
    try (var scratch = new TempFolder(temporary)) {
      for (Scene scene : SCENES) {
        terminal.println(scene.title());
        terminal.println("=".repeat(scene.title().length()));
        terminal.flush();
        scene.play(terminal, Files.createTempDirectory(scratch.folder(), "scene-"));
        terminal.println();
      }
      terminal.println("Next: examples/README.md puts a real MCP server behind the gate.");
    }
  }
}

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
          new Scene(
              "Three agents, one task: read a repository, then comment on it", LabScene::play),
          new Scene("A retry is replayed", ShopScenes::retry),
          new Scene("A dry run changes nothing", ShopScenes::dryRun),
          new Scene("A write without its fields is blocked", ShopScenes::missingFields),
          new Scene("A preflight finds the gap before the task starts", PreflightScene::play),
          new Scene("A full-access agent is held to its task", TaskScene::play),
          new Scene("A person approves one call", ApprovalScene::play),
          new Scene("A poisoned page cannot choose whom to pay", PoisonedPageScene::play));

  private Demo() {}

  /** Gives the tour in a new folder under {@code temporary}, and leaves nothing behind. */
  public static void play(Terminal terminal, Path temporary) throws IOException {
    try (var scratch = new TempFolder(temporary)) {
      for (Scene scene : SCENES) {
        terminal.println(scene.title());
        terminal.println("=".repeat(scene.title().length()));
        terminal.flush();
        scene.script().play(terminal, Files.createTempDirectory(scratch.folder(), "scene-"));
        terminal.println();
      }
      terminal.println("Next: examples/README.md puts a real MCP server behind the gate.");
    }
  }
}

package dev.capstile.app.cli.hook;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.client.ClientFiles;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The client, and which of its settings a command is about. */
public final class ClientOptions {
  @Parameters(paramLabel = "CLIENT", description = "claude-code, codex or gemini.")
  String client = "";

  @Option(names = "--user", description = "The user's settings, which hold in every project.")
  boolean user;

  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "The project (default: the working folder).")
  Path project = Path.of("");

  /** The files of the named client in a project, for this process's user. */
  public static ClientFiles files(Terminal terminal, String client, Path project) {
    return new ClientFiles(named(client), real(project), terminal::variable);
  }

  ClientFiles files(Terminal terminal) {
    return files(terminal, client, project);
  }

  static HookClient named(String client) {
    return HookClient.named(client)
        .orElseThrow(
            () ->
                new UsageError(
                    "unknown client '" + client + "'; use claude-code, codex or gemini"));
  }

  /** The configuration's path as hooks name it: the same from any folder, and through any link. */
  static Path absolute(Path config) {
    Path absolute = config.toAbsolutePath().normalize();
    return PathResolver.resolve(absolute, "..").path().resolve(absolute.getFileName());
  }

  /** The real path of a project's folder, which must exist. */
  public static Path real(Path project) {
    if (!Files.isDirectory(project)) {
      throw new UsageError("the project " + project + " is not a folder");
    }
    return PathResolver.realPath(project);
  }
}

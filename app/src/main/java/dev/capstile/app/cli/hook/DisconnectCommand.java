package dev.capstile.app.cli.hook;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.ClientSetup;
import dev.capstile.internal.source.InvalidConfiguration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile disconnect}. It does not read the configuration, which may be broken. */
@Command(
    name = "disconnect",
    description =
        "Take the gate's hooks out of a coding agent's settings, and give it back its MCP servers.")
public final class DisconnectCommand extends Subcommand {
  @Mixin ClientOptions target = new ClientOptions();

  @Override
  public Integer call() throws IOException {
    ClientFiles files = target.files(terminal);
    Path file = ClientOptions.absolute(config.pathOrDefaultIn(files.project()));
    List<String> done = new ClientSetup(files, target.user, file).disconnect();
    done.forEach(terminal::println);
    if (done.isEmpty()) {
      terminal.println(files.hooks(target.user) + " has no hook of Capstile's.");
    }
    if (hasHooks(files, !target.user, file)) {
      terminal.println(
          "%s still has Capstile's hooks; to take those out, %s --user."
              .formatted(files.hooks(!target.user), target.user ? "leave out" : "add"));
    }
    return ExitCode.OK;
  }

  private static boolean hasHooks(ClientFiles files, boolean user, Path config) {
    try {
      return new ClientSetup(files, user, config).hasHooks();
    } catch (InvalidConfiguration clientCannotReadItEither) {
      return false;
    }
  }
}

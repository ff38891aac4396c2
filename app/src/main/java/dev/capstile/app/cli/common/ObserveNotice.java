package dev.capstile.app.cli.common;

import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.text.NameList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Says on standard error that observe mode is on, so that nobody leaves it on by mistake. */
public final class ObserveNotice {
  private ObserveNotice() {}

  /** Looks at the configuration of whichever command is about to run, so that none can forget. */
  public static void before(ParseResult parsed, Terminal terminal) {
    CommandLine command = parsed.asCommandLineList().getLast();
    // A hook's standard error is its reason for a refusal, and a model reads it.
    if (command.getCommandName().equals("hook")) {
      return;
    }
    for (Object mixin : command.getMixins().values()) {
      if (mixin instanceof ConfigOption config) {
        about(config, terminal);
      }
    }
  }

  /** As above, for a command that reads its own arguments. */
  public static void about(ConfigOption config, Terminal terminal) {
    // A pipe can be read only once, and that is for the command to do.
    if (Files.isRegularFile(config.path())) {
      about(config.path(), terminal);
    }
  }

  /** Prints the notice if the file has an agent in observe mode. */
  public static void about(Path file, Terminal terminal) {
    List<String> agents;
    try {
      agents = Installation.load(file).file().observedAgents();
    } catch (InvalidConfiguration reportedByTheCommand) {
      return;
    }
    if (!agents.isEmpty()) {
      terminal.note(
          "OBSERVE MODE is on for %s: calls that no rule allows ARE RUN. 'capstile suggest' writes the rules to enforce."
              .formatted(NameList.of(agents)));
    }
  }
}

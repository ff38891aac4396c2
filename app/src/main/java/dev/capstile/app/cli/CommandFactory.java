package dev.capstile.app.cli;

import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.Terminal;
import picocli.CommandLine;

/** Makes commands, handing the terminal to each subcommand. */
record CommandFactory(Terminal terminal) implements CommandLine.IFactory {

  @Override
  public <K> K create(Class<K> type) throws Exception {
    K made = CommandLine.defaultFactory().create(type);
    if (made instanceof Subcommand command) {
      command.useTerminal(terminal);
    }
    return made;
  }
}

package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code capstile completion}. */
@Command(
    name = "completion",
    description = "Print the script that completes commands and options in Bash and Zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(capstile completion)")
final class CompletionCommand extends Subcommand {
  /** Accepted as by every command, and changes nothing. */
  @Override
  public Integer call() {
    // The parser that runs this command knows no other.
    CommandLine all = Cli.parser(terminal);
    terminal.printText(AutoComplete.bash(all.getCommandName(), all));
    return ExitCode.OK;
  }
}

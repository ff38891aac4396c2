package dev.capstile.app.cli.operator;

import dev.capstile.app.cli.common.ConfigOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile operator}. */
@Command(
    name = "operator",
    description = "Make, list and revoke the keys by which operators sign in to the console.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {CreateKeyCommand.class, ListOperatorsCommand.class, RevokeOperatorCommand.class})
public final class OperatorCommand {
  @Mixin ConfigOption config = new ConfigOption();
}

package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.JsonOption;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.init.EditorSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile schema}. */
@Command(
    name = "schema",
    description = "Print the JSON Schema of the configuration, for editors.",
    footerHeading = "%nExample:%n",
    footer = "  capstile schema > .capstile/schema.json")
final class SchemaCommand extends Subcommand {
  /** These two are accepted as by every command that prints data, and change nothing. */
  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() {
    EditorSchema.text().lines().forEach(terminal::println);
    return ExitCode.OK;
  }
}

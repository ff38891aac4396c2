package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.init.EditorSchema;
import picocli.CommandLine.Command;

/** {@code capstile schema}. */
@Command(
    name = "schema",
    description = "Print the JSON Schema of the configuration, for editors.",
    footerHeading = "%nExample:%n",
    footer = "  capstile schema > .capstile/schema.json")
final class SchemaCommand extends DataCommand {
  /** These two are accepted as by every command that prints data, and change nothing. */
  @Override
  public Integer call() {
    EditorSchema.text().lines().forEach(terminal::println);
    return ExitCode.OK;
  }
}

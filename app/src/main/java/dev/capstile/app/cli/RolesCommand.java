package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.config.BuiltinRoles;
import dev.capstile.internal.rules.RuleSpec;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile roles}: the rules of the shipped roles. */
@Command(
    name = "roles",
    description = {
      "Print the roles that ship with Capstile.",
      "Give one to an agent by its name, or copy its rules into a role of your own."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile roles builtin:coding")
final class RolesCommand extends Subcommand {
  @Parameters(paramLabel = "ROLE", description = "The roles to print. Default: all.")
  List<String> names = new ArrayList<>();

  @Override
  public Integer call() {
    List<String> chosen =
        names.isEmpty() ? BuiltinRoles.NAMES : names.stream().map(RolesCommand::known).toList();
    for (String name : chosen) {
      terminal.println(name + ":");
      BuiltinRoles.text(name).lines().forEach(line -> terminal.println("  " + line));
    }
    return ExitCode.OK;
  }

  private static String known(String given) {
    String name = given.startsWith(RuleSpec.BUILTIN) ? given : RuleSpec.BUILTIN + given;
    if (!BuiltinRoles.NAMES.contains(name)) {
      throw new UsageError(
          "no shipped role is named '%s'; they are %s"
              .formatted(given, String.join(", ", BuiltinRoles.NAMES)));
    }
    return name;
  }
}

package dev.capstile.app.cli.operator;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.operations.OperatorActions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile erase}. */
@Command(name = "erase", description = "Erase one actor's stored results and waiting arguments.")
public final class EraseCommand extends Subcommand {
  @Option(
      names = "--actor",
      required = true,
      paramLabel = "ID",
      description = "The person, as the audit spells them.")
  String actor = "";

  @Option(names = "--why", paramLabel = "TEXT", description = "Your reason, for the audit.")
  @Nullable String why;

  @Override
  public Integer call() {
    UsageError.ifBlank("--actor", actor);
    UsageError.ifBlank("--why", why);
    OperatorActions.Erased erased =
        LocalUser.operate(
            config.load(),
            operations -> operations.erase(LocalUser.operator(operations), actor.strip(), why));
    terminal.println(
        "Erased for %s: stored results %d, requests for approval %d."
            .formatted(actor.strip(), erased.results(), erased.requests()));
    terminal.println(
        "Their idempotency keys stay taken. The audit keeps their id, resources and recorded arguments.");
    for (String other : erased.otherSpellings()) {
      terminal.println(
          "Not erased: the data of %s, as letter case counts. If that is the same person, erase that id too."
              .formatted(other));
    }
    return ExitCode.OK;
  }
}

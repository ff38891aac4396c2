package dev.capstile.app.cli.operator;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.operations.SessionReset;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.store.Store;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile reset}, for callers whose session has no end of its own. */
@Command(
    name = "reset",
    description = "Forget what a caller has read, once it has begun a new conversation.")
public final class ResetCommand extends Subcommand {
  @Mixin IdentityOptions identity = new IdentityOptions();

  @Option(
      names = "--token",
      paramLabel = "ID",
      description = "The calls of this token, instead of those of 'capstile call'.")
  @Nullable String token;

  @Option(names = "--why", paramLabel = "TEXT", description = "Your reason, for the audit.")
  @Nullable String why;

  @Override
  public Integer call() throws InterruptedException {
    UsageError.ifBlank("--token", token);
    UsageError.ifBlank("--why", why);
    Installation installation = config.load();
    Identity caller =
        identity.identity(
            installation.file().policy().agents().stream().map(AgentSpec::id).toList());
    String agent = caller.agentId();
    SessionKey session =
        token == null ? SessionKey.of(caller, null) : SessionKey.ofToken(agent, token.strip());
    SessionReset result;
    try (Store store = installation.openStore()) {
      var operations = new OperatorActions(store, installation.file()::writes);
      result = operations.resetSession(LocalUser.operator(operations), agent, session, why);
    }
    return switch (result) {
      case DONE -> {
        terminal.println("Reset the session of " + agent + ". It is trusted until it reads again.");
        yield ExitCode.OK;
      }
      case NO_SESSION ->
          throw new UsageError(
              "this caller has no session; give the --actor and --workspace of its calls, or the id of its --token");
      case IN_USE -> throw new UsageError(agent + " is still making calls; stop it first");
    };
  }
}

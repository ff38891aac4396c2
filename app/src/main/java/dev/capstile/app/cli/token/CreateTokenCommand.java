package dev.capstile.app.cli.token;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Token;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.RunTokens;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile token create}. */
@Command(
    name = "create",
    description = "Make a token and print it. It cannot be shown again.",
    resourceBundle = "dev.capstile.app.cli.token.create")
final class CreateTokenCommand extends DataCommand {
  @Mixin IdentityOptions identity = new IdentityOptions();
  @Mixin TaskOptions task = new TaskOptions();

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      description = "How long it works, such as 30m or 90d (default: ${DEFAULT-VALUE}).")
  String ttl = "8h";

  @Option(names = "--note", paramLabel = "TEXT", description = "What it is for.")
  @Nullable String note;

  @Option(
      names = "--trusted",
      description =
          "For a host application: it may bind actor and workspace for the runs that it starts.")
  boolean trusted;

  @Override
  public Integer call() {
    Installation installation = config.load();
    AgentTokens.Terms terms = terms(identity.identity(installation.agentIds()));
    Optional<RunSpec> run = task.terms(installation);
    try (Store store = installation.openStore()) {
      var credentials = new CredentialOperations(store.journal());
      print(
          run.isEmpty()
              ? credentials.createToken(LocalUser.admin(), terms)
              : credentials.createToken(
                  LocalUser.admin(),
                  terms,
                  new RunTokens(installation.validated().gateWithoutTools(store)),
                  run.get()));
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, json.enabled());
    }
    return ExitCode.OK;
  }

  private AgentTokens.Terms terms(Identity bound) {
    return UsageError.ifInvalid(
        () ->
            new AgentTokens.Terms(
                bound,
                UsageError.duration("--ttl", ttl),
                UsageError.ifBlank("--note", note),
                trusted));
  }

  private void print(AgentTokens.Created created) {
    Token token = created.token();
    if (json.enabled()) {
      var object = TokenJson.of(token, token.created().at());
      object.put("token", created.secret().reveal());
      terminal.printJson(object);
      return;
    }
    terminal.println(created.secret().reveal());
    terminal.flush();
    terminal.note(
        "Made %s for %s. It expires at %s, and cannot be shown again."
            .formatted(token.id(), token.agentId(), AuditTime.format(token.expiresAt())));
  }
}

package dev.capstile.app.cli.grant;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.ValidatedConfig;
import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Grant;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile grant}. */
@Command(
    name = "grant",
    description = {
      "Allow an agent one capability for a while, and print the grant's id.",
      "It holds in every running process within a second. Denies and asks still win."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile grant --agent writer 'fs.write on file:./src/**' --ttl 1h")
public final class GrantCommand extends DataCommand {
  @Option(names = "--agent", required = true, paramLabel = "AGENT", description = "Who gets it.")
  String agent = "";

  @Parameters(
      paramLabel = "CAP",
      description = "NAME or NAME on SCOPE, as in the configuration, and quoted.")
  String cap = "";

  @Option(
      names = "--ttl",
      required = true,
      paramLabel = "TIME",
      description = "How long it holds, such as 30m or 2d.")
  String ttl = "";

  @Option(names = "--why", paramLabel = "TEXT", description = "The reason, for the audit.")
  @Nullable String why;

  @Override
  public Integer call() {
    Installation installation = config.load();
    UsageError.ifUnknownAgent(agent, installation.agentIds());
    ValidatedConfig validated = installation.validated();
    Grants.Terms terms = terms(validated.policy().spec().base());
    Grant grant =
        LocalUser.operate(
            installation, operations -> operations.grant(LocalUser.operator(operations), terms));
    print(grant, validated.warnings(Grants.rule(grant), grant.created().at()));
    return ExitCode.OK;
  }

  private Grants.Terms terms(Path base) {
    Duration time = UsageError.duration("--ttl", ttl);
    return UsageError.ifInvalid(
        () -> new Grants.Terms(agent, cap, base, time, UsageError.ifBlank("--why", why)));
  }

  private void print(Grant grant, List<String> warnings) {
    if (json.enabled()) {
      var object = GrantJson.of(grant, grant.created().at());
      object.put("warnings", warnings);
      terminal.printJson(object);
      return;
    }
    terminal.println(grant.id());
    terminal.flush();
    terminal.note(
        "Granted %s to %s until %s."
            .formatted(grant.cap(), grant.agentId(), AuditTime.format(grant.expiresAt())));
    warnings.forEach(warning -> terminal.note("warning: " + warning));
  }
}

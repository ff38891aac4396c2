package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.ValidatedConfig;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.PreflightChecker;
import dev.capstile.internal.rules.run.PreflightJson;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.policy.Preflight;
import java.time.Clock;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile preflight}: what an agent holds, beside what a task requires. */
@Command(
    name = "preflight",
    description = {
      "Show what an agent holds beside what a task requires.",
      "Starts no server and records nothing. Exits 3 if anything is missing, and prints the grants"
          + " that would close the gap."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile preflight --agent support --task refund-order --param order=1042")
final class PreflightCommand extends DataCommand {
  @Mixin IdentityOptions identity = new IdentityOptions();
  @Mixin TaskOptions task = new TaskOptions();

  @Override
  public Integer call() {
    Installation installation = config.load();
    Identity caller = identity.identity(installation.agentIds());
    RunSpec runSpec =
        task.terms(installation).orElseThrow(() -> new UsageError("preflight needs --task"));
    Preflight preflight =
        forThisConfiguration(UsageError.ifInvalid(() -> preflight(installation, caller, runSpec)));
    if (json.enabled()) {
      terminal.printJson(PreflightJson.of(preflight));
    } else {
      new PreflightView(preflight, terminal).print();
    }
    return preflight.missing().isEmpty() ? ExitCode.OK : ExitCode.BLOCKED;
  }

  /** Counts the live grants as well as the file's rules. */
  private static Preflight preflight(Installation installation, Identity caller, RunSpec run) {
    Clock clock = Clock.systemUTC();
    ValidatedConfig validated = installation.validated();
    Policy policy = new LiveGrants(installation.ledger().grants(), clock).addTo(validated.policy());
    OwnFiles own = OwnFiles.of(validated.ownFiles());
    return new PreflightChecker(
            policy, own, caller.agentId(), caller.bindings(), null, clock.instant())
        .of(run);
  }

  /** A pasted command must reach the same ledger. */
  private Preflight forThisConfiguration(Preflight found) {
    List<String> grants =
        found.grants().stream().map(command -> command + config.toRepeat()).toList();
    return new Preflight(found.agentId(), found.task(), found.lines(), found.beyond(), grants);
  }
}

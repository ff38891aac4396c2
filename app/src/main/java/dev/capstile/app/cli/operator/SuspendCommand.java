package dev.capstile.app.cli.operator;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.AgentSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Stops an agent, or lets it go on. */
public abstract sealed class SuspendCommand extends Subcommand {
  /** {@code capstile suspend}. */
  @Command(
      name = "suspend",
      description = "Block an agent's calls in every process, until 'capstile resume'.")
  public static final class Suspend extends SuspendCommand {
    @Override
    void change(OperatorActions operations, List<String> agents) {
      if (!agents.contains(agent) && !operations.hasCalled(agent)) {
        UsageError.ifUnknownAgent(agent, agents);
      }
      boolean changed = operations.suspend(LocalUser.operator(operations), agent, actor, why);
      terminal.println(
          changed
              ? "Suspended " + name(actor) + ". Its calls are blocked everywhere within a second."
              : name(actor) + " was suspended already.");
    }
  }

  /** {@code capstile resume}. */
  @Command(name = "resume", description = "Lift what 'capstile suspend' did with the same flags.")
  public static final class Resume extends SuspendCommand {
    @Override
    void change(OperatorActions operations, List<String> agents) {
      boolean changed = operations.resume(LocalUser.operator(operations), agent, actor, why);
      if (!changed && !operations.hasCalled(agent)) {
        UsageError.ifUnknownAgent(agent, agents);
      }
      terminal.println(
          changed
              ? "Resumed " + name(actor) + "."
              : name(actor) + " had no suspension of its own.");
      operations.suspensions().stream()
          .filter(other -> other.agentId().equals(agent))
          .forEach(other -> terminal.println("Still suspended: " + name(other.actorId()) + "."));
    }
  }

  @Option(names = "--agent", required = true, paramLabel = "AGENT", description = "The agent.")
  String agent = "";

  @Option(names = "--actor", paramLabel = "ID", description = "Only its calls for this person.")
  @Nullable String actor;

  @Option(names = "--why", paramLabel = "TEXT", description = "Your reason, for the audit.")
  @Nullable String why;

  abstract void change(OperatorActions operations, List<String> agents);

  @Override
  public Integer call() {
    UsageError.ifBlank("--actor", actor);
    UsageError.ifBlank("--why", why);
    actor = actor == null ? null : actor.strip();
    Installation installation = config.load();
    List<String> agents =
        installation.file().policy().agents().stream().map(AgentSpec::id).toList();
    return LocalUser.operate(
        installation,
        operations -> {
          change(operations, agents);
          return ExitCode.OK;
        });
  }

  String name(@Nullable String actorId) {
    return actorId == null ? agent : agent + " for " + actorId;
  }
}

package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditedCall;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile resolve}. */
@Command(name = "resolve", description = "Say whether a write with an unknown outcome happened.")
final class ResolveCommand extends Subcommand {
  private static final String UNKNOWN = "unknown";

  @Parameters(
      paramLabel = "CALL_ID",
      description = "The write, or a retry of it that was answered 'unknown'.")
  String callId = "";

  @Option(names = "--happened", description = "It took effect, so a retry must not run.")
  boolean happened;

  @Option(names = "--did-not-happen", description = "It had no effect, so a retry may run.")
  boolean didNotHappen;

  @Option(names = "--why", paramLabel = "TEXT", description = "How you know, for the audit.")
  @Nullable String why;

  @Override
  public Integer call() {
    if (happened == didNotHappen) {
      throw new UsageError("give either --happened or --did-not-happen");
    }
    UsageError.ifBlank("--why", why);
    String id = callId.strip();
    OperatorActions.Resolution resolution =
        LocalUser.operate(
            config.load(),
            operations -> operations.resolve(LocalUser.operator(operations), id, happened, why));
    AuditedCall write = resolution.write();
    if (write == null) {
      throw new UsageError(
          "no call has the id '%s'; see 'capstile audit --outcome unknown'".formatted(id));
    }
    switch (resolution.result()) {
      case RESOLVED -> print(write);
      case STILL_RUNNING -> throw stillRunning(write.callId());
      case NOT_UNKNOWN -> throw nothingToResolve(write);
    }
    return ExitCode.OK;
  }

  private void print(AuditedCall write) {
    String name = "%s (%s by %s)".formatted(write.callId(), write.tool(), write.agentId());
    terminal.println("Recorded that " + name + (happened ? " happened." : " did not happen."));
    terminal.println(
        happened
            ? "The next retry will not run the tool: it is answered as a replay, without a result."
            : "A retry will run the tool.");
  }

  private static UsageError stillRunning(String id) {
    return new UsageError(
        id + " is still running; if its process has died, it turns unknown within 10 s");
  }

  private static UsageError nothingToResolve(AuditedCall call) {
    return switch (call.outcome()) {
      case AuditedCall.RUNNING -> stillRunning(call.callId());
      case UNKNOWN ->
          new UsageError(call.callId() + " holds up no retry, as a later call took its place");
      default ->
          new UsageError(
              "%s is settled as %s; only an unknown write can be resolved"
                  .formatted(call.callId(), call.outcome()));
    };
  }
}

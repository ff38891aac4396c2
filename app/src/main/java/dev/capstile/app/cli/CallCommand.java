package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.common.WaitLine;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Outcome;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.ResultText;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile call}: the command-line door. */
@Command(
    name = "call",
    description = {
      "Make one call as an agent, through the gate and into the audit.",
      "The tool's result goes to standard output, and the gate's message to standard error."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile call --agent writer fs__read_text_file '{\"path\": \"README.md\"}'")
final class CallCommand extends DataCommand {
  @Mixin CallOptions options = new CallOptions();

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description = "How long to wait for an approval, such as 30s (default: as configured).")
  @Nullable String patience;

  @Mixin TaskOptions task = new TaskOptions();

  @Override
  public Integer call() throws IOException {
    Installation installation = config.load();
    Request request = options.request(installation, terminal.in()).with(asking());
    Optional<RunSpec> runSpec = task.terms(installation);
    try (RunningGate running = RunningGate.start(installation)) {
      Identity caller = TaskOptions.start(running.gate(), request.identity(), runSpec);
      return ExitCode.of(answer(running.gate(), request.with(caller)));
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, json.enabled());
    }
  }

  private ApprovalOptions asking() {
    Duration wait = patience == null ? null : UsageError.duration("--wait", patience);
    return new ApprovalOptions(
        wait,
        (approval, _, willWait) -> {
          if (willWait) {
            terminal.note(
                "waiting for approval: 'capstile approvals %s' shows the call, and 'capstile approve %<s' lets it run"
                    .formatted(approval.id()));
          }
        });
  }

  private Outcome answer(Gate gate, Request request) {
    CallResult result;
    Outcome outcome;
    try (var _ = new InterruptHandler(request.receipt(), terminal)) {
      result = WaitLine.during(terminal, "waiting for the answer", () -> gate.run(request));
      outcome = result.outcome();
      if (request.receipt().isAbandoned()) {
        terminal.note("interrupted: " + outcome.callId() + " ended as " + outcome.code());
        return outcome;
      }
    }
    try {
      if (json.enabled()) {
        terminal.printJson(OutcomeJson.json(outcome));
      } else {
        show(outcome, result.mcpResult());
      }
      terminal.flush();
      request.receipt().deliver();
    } finally {
      // If printing failed, the caller got no result, so the same write again is a retry.
      request.receipt().abandon();
    }
    return outcome;
  }

  private void show(Outcome outcome, boolean mcpResult) {
    String message = OutcomeJson.message(outcome);
    if (message != null) {
      String reason = outcome instanceof Outcome.Blocked b ? " (" + b.reason().code() + ")" : "";
      terminal.note(outcome.code() + reason + ": " + message);
    }
    CallOptions.adviseIfUnknownTool(outcome, terminal);
    if (outcome instanceof Outcome.DryRun dryRun) {
      terminal.print(account(dryRun));
      if (dryRun.preview() != null) {
        terminal.println();
      }
    }
    Object result = OutcomeJson.result(outcome);
    if (result != null) {
      ResultText.parts(result, mcpResult).forEach(terminal::printText);
    }
  }

  private static TextTable account(Outcome.DryRun dryRun) {
    var table = new TextTable();
    dryRun.needs().forEach(need -> table.row("needs", need));
    return table.row("approval", dryRun.needsApproval() ? "needed" : "not needed");
  }
}

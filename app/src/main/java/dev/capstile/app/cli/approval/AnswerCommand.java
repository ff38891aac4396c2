package dev.capstile.app.cli.approval;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A person's answer to one request. */
public abstract sealed class AnswerCommand extends Subcommand {
  /** {@code capstile approve}. */
  @Command(name = "approve", description = "Let a pending call run, once.")
  public static final class Approve extends AnswerCommand {
    Approve() {
      super(true);
    }
  }

  /** {@code capstile reject}. */
  @Command(
      name = "reject",
      description = "Refuse a pending call and its retries. The agent is told --why.")
  public static final class Reject extends AnswerCommand {
    Reject() {
      super(false);
    }
  }

  private final boolean approves;

  @Parameters(paramLabel = "ID", description = "The request, as 'capstile approvals' shows it.")
  String id = "";

  @Option(names = "--why", paramLabel = "TEXT", description = "Your reason, for the audit.")
  @Nullable String why;

  private AnswerCommand(boolean approves) {
    this.approves = approves;
  }

  @Override
  public Integer call() {
    UsageError.ifBlank("--why", why);
    Approval request = LocalUser.operate(config.load(), this::answer);
    String name =
        "%s (%s by %s)"
            .formatted(request.id(), ApprovalDetails.of(request).tool(), request.agentId());
    terminal.println(
        approves
            ? "Approved " + name + ". It runs once: now if its caller waits, or else on a retry."
            : "Rejected " + name + ". Its retries are blocked.");
    return ExitCode.OK;
  }

  private Approval answer(OperatorActions operations) {
    Approval request = ApprovalLookup.pending(operations, id.strip());
    ApprovalInbox.Result result =
        operations.answer(LocalUser.operator(operations), request.id(), approves, why);
    if (result != ApprovalInbox.Result.RECORDED) {
      throw new UsageError(request.id() + " has just expired, or someone else has answered it");
    }
    return request;
  }
}

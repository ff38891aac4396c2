package dev.capstile.app.cli.approval;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code capstile approvals}. */
@Command(
    name = "approvals",
    description = "Show the calls that wait for approval, oldest first, with their arguments.")
public final class ApprovalsCommand extends DataCommand {
  /** As many as one agent can have. */
  private static final int MAX_LISTED = 1000;

  @Parameters(arity = "0..1", paramLabel = "ID", description = "Only this request.")
  @Nullable String id;

  @Override
  public Integer call() {
    Installation installation = config.load();
    if (id == null && !installation.ledger().exists()) {
      return advise(List.of(), 0);
    }
    return LocalUser.operate(installation, this::list);
  }

  private int list(OperatorActions operations) {
    if (id != null) {
      Approval request = ApprovalLookup.pending(operations, id.strip());
      print(new RequestView(request));
      return advise(List.of(request.id()), 1);
    }
    ApprovalInbox.Listing listing = operations.pendingApprovals(MAX_LISTED);
    listing.requests().map(RequestView::listed).forEach(this::print);
    return advise(listing.ids(), listing.total());
  }

  private void print(RequestView view) {
    if (json.enabled()) {
      terminal.printJson(view.json());
    } else {
      view.print(terminal);
      terminal.println();
    }
  }

  private int advise(List<String> ids, int total) {
    terminal.flush();
    if (total > ids.size()) {
      terminal.note((total - ids.size()) + " more wait, and are listed as these are answered.");
    }
    if (!json.enabled()) {
      terminal.note(
          ids.isEmpty()
              ? "No call waits for approval."
              : "Answer with 'capstile approve %s' or 'capstile reject %<s'."
                  .formatted(ids.size() == 1 ? ids.getFirst() : "ID"));
    }
    return ExitCode.OK;
  }
}

package dev.capstile.insight.console;

import static j2html.TagCreator.blockquote;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.capstile.internal.approvals.ApprovalHistory;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import j2html.tags.DomContent;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a request for approval stands.
 *
 * @param stored null once it has been used or has expired
 * @param ran the call that used the approval; null if none has
 */
record RequestState(@Nullable Approval stored, ApprovalHistory history, @Nullable AuditedCall ran) {
  /** The events are read last, so that they explain a request which has just gone. */
  static RequestState of(OperatorActions operations, String id) {
    Approval stored = operations.approval(id).orElse(null);
    ApprovalHistory history = operations.approvalHistory(id);
    AuditedCall ran =
        history.answer().filter(answer -> stored == null && answer.approved()).stream()
            .map(
                answer ->
                    CallQuery.ALL
                        .with(Facet.APPROVAL, id)
                        .between(answer.at().minus(Duration.ofMinutes(5)), null))
            .flatMap(
                query ->
                    operations
                        .audit()
                        .history()
                        .search(query, CallHistory.Order.NEWEST, null, Paging.SIZE)
                        .calls()
                        .stream())
            .filter(call -> id.equals(call.call().detail().get("approvalId")))
            .findFirst()
            .orElse(null);
    return new RequestState(stored, history, ran);
  }

  boolean isKnown() {
    return stored != null || !history.events().isEmpty();
  }

  boolean isWaiting() {
    return stored != null && stored.answer() == null && history.answer().isEmpty();
  }

  /** Who answered, how, when and why, and what came of it. */
  DomContent banner(DomContent more) {
    if (stored != null && isWaiting()) {
      return Html.banner(
          "pending",
          p(strong("Waits for an answer"), text(" until "), Html.when(stored.expiresAt())),
          more);
    }
    ApprovalHistory.Answered answer = history.answer().orElse(null);
    if (answer == null) {
      return history.requested().isEmpty()
          ? afterPrune(more)
          : Html.banner("dry_run", p(strong("Nobody answered. "), withdrawal()), more);
    }
    return Html.banner(
        answer.approved() ? "success" : "blocked",
        Html.signed(
            answer.approved() ? "Approved" : "Rejected", answer.by(), answer.at(), answer.why()),
        p(answer.approved() ? afterApproval() : text("The call did not run.")),
        more);
  }

  /** The event of an answer may have been pruned too, so only a stored request can tell. */
  private DomContent afterPrune(DomContent more) {
    Approval.Answer answer = stored == null ? null : stored.answer();
    if (answer == null) {
      return Html.banner(
          "dry_run",
          p(
              strong("Its request was pruned from the audit, with any answer. "),
              history.withdrawn().isEmpty() ? each() : withdrawal()),
          more);
    }
    return Html.banner(
        answer.approved() ? "success" : "blocked",
        p(
            strong(
                text(answer.approved() ? "Approved by " : "Rejected by "),
                Html.prose(answer.by()))),
        answer.why() == null ? each() : blockquote(Html.plain(answer.why())).attr("dir", "auto"),
        p(answer.approved() ? afterApproval() : text("The call did not run.")),
        more);
  }

  private DomContent afterApproval() {
    if (ran != null) {
      return each(
          text("The call ran as "),
          CallTable.link(ran.callId()),
          text(" "),
          CallTable.outcome(ran));
    }
    return stored == null
        ? each(text("The approval was not used. "), withdrawal())
        : each(
            text(
                "The call has not run yet. It runs once if its caller waits, or makes it again before "),
            Html.when(stored.expiresAt()));
  }

  private DomContent withdrawal() {
    return history
        .withdrawn()
        .map(
            found ->
                each(
                    text(
                        switch (found.event().type()) {
                          case "approval_outdated" ->
                              "The tool's preview changed, so it was withdrawn on ";
                          case "approval_erased" -> "It was erased with its actor's data on ";
                          default -> "It expired on ";
                        }),
                    Html.when(found.time())))
        .orElse(text("It has expired."));
  }
}

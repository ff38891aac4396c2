package dev.capstile.insight.replay;

import dev.capstile.call.Reason;
import dev.capstile.insight.past.PastCall;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import java.util.stream.Stream;

/** What an untrusted session made of a past call, and would under another policy. */
final class SessionBounds {
  private SessionBounds() {}

  static Verdict then(PastCall call) {
    Object verdict = call.session().get("verdict");
    return Stream.of(Verdict.values())
        .filter(each -> each.code().equals(verdict))
        .findFirst()
        .orElse(Verdict.ALLOW);
  }

  /** The doubt is taken as it was recorded, so a change of labels plays no part. */
  static VerdictRange under(Policy candidate, PastCall call) {
    Verdict afterUntrusted = candidate.afterUntrusted(call.audited().agentId());
    boolean followed = !call.session().isEmpty();
    boolean maySend =
        "write".equals(call.audited().call().effect())
            || call.needs().stream().anyMatch(need -> need.cap().contains(" on url:"));
    if (afterUntrusted == Verdict.ALLOW
        || !(followed ? call.session().containsKey("why") : maySend)
        || call.isExempt(candidate)) {
      return VerdictRange.exactly(Verdict.ALLOW, null);
    }
    String reason = afterUntrusted == Verdict.DENY ? Reason.UNTRUSTED_SESSION.code() : null;
    return followed
        ? VerdictRange.exactly(afterUntrusted, reason)
        : new VerdictRange(Verdict.ALLOW, afterUntrusted, reason, UndecidedReason.SESSION);
  }
}

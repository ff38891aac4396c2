package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.tool.GatedTool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call that the policy lets in, perhaps subject to approval. No step reaches a tool without one.
 *
 * @param conditions the truth of each condition that was tested
 * @param limitInTheWay for a dry run, why a limit would block the call; null if none would
 * @param session null unless the agent has {@code after_untrusted}
 */
record AuthorizedCall(
    CallState state,
    GatedTool tool,
    ResolvedNeeds resolved,
    Decision decision,
    Map<String, @Nullable Boolean> conditions,
    @Nullable String limitInTheWay,
    @Nullable SessionVerdict session) {

  ReceivedCall received() {
    return state.received();
  }

  String id() {
    return received().id();
  }

  AuthorizedCall withLimitInTheWay(@Nullable String message) {
    return new AuthorizedCall(state, tool, resolved, decision, conditions, message, session);
  }

  AuthorizedCall with(SessionVerdict judged) {
    Map<String, Object> detail = new LinkedHashMap<>(state.policyDetail());
    detail.put(AuditedCall.AFTER_UNTRUSTED, judged.detail());
    var noted = new CallState(received(), tool, state.effect(), state.rulings(), detail);
    return new AuthorizedCall(noted, tool, resolved, decision, conditions, limitInTheWay, judged);
  }

  /** Why its session has it wait for a person; null if the session does not. */
  @Nullable String whySessionAsks() {
    return session != null && session.verdict() == Verdict.ASK
        ? requireNonNull(session.doubt()).withValues()
        : null;
  }

  /** Whether its session's state can change what becomes of it. */
  boolean dependsOnSession() {
    return session != null && session.flow().leaves();
  }

  /** This call as a dry run with an id of its own, to show an approver what it would do. */
  AuthorizedCall asPreview() {
    var preview =
        new CallState(
            received().asPreview(), tool, state.effect(), state.rulings(), state.policyDetail());
    return new AuthorizedCall(preview, tool, resolved, decision, conditions, null, session);
  }

  /** In an ACP turn that is a dry run, reads still run, or the agent could not plan its writes. */
  boolean isDryRun() {
    return received().call().dryRun() && (isWrite() || received().request().call().dryRun());
  }

  /** Whether a dry run asks the tool. If the call needs approval, only the approver sees that. */
  boolean showsPreview() {
    return preview() != null && !needsApproval();
  }

  /** Whether the call cannot change or send anything, so that one commit after it is enough. */
  boolean isPlainRead() {
    return !isWrite()
        && !needsApproval()
        && !isLimited()
        && !dependsOnSession()
        && (session == null || session.flow().destinations().isEmpty())
        && resolved.needs().stream().noneMatch(AuthorizedCall::isUrl);
  }

  boolean isLimited() {
    return !decision.limited().isEmpty();
  }

  boolean isWrite() {
    return resolved.effect() == Effect.WRITE;
  }

  boolean needsApproval() {
    return decision.verdict() == Verdict.ASK
        || (session != null && session.verdict() == Verdict.ASK);
  }

  /** How to ask the tool what it would do; null if it cannot be asked. */
  @Nullable PreviewArguments preview() {
    PreviewArguments preview = tool.mapping().preview();
    return preview != null && isWrite() && preview.isDeclaredBy(tool.inputSchema())
        ? preview
        : null;
  }

  /** The capabilities that the call uses, as text. */
  List<String> needs() {
    return decision.rulings().stream()
        .filter(NeedAuditDetail::isUsed)
        .map(ruling -> ruling.need().toString())
        .toList();
  }

  /** Fetching a URL tells its owner whatever the URL holds, so it is recorded beforehand. */
  private static boolean isUrl(Need need) {
    return need.resource() != null && need.resource().type().equals(Resource.URL);
  }
}

package dev.capstile.internal.pipeline;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.tool.GatedTool;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call that the policy lets in, perhaps subject to approval. No step reaches a tool without one.
 *
 * @param conditions the truth of each condition that was tested
 * @param limitInTheWay for a dry run, why a limit would block the call; null if none would
 */
record AuthorizedCall(
    CallState state,
    GatedTool tool,
    ResolvedNeeds resolved,
    Decision decision,
    Map<String, @Nullable Boolean> conditions,
    @Nullable String limitInTheWay) {

  ReceivedCall received() {
    return state.received();
  }

  String id() {
    return received().id();
  }

  AuthorizedCall withLimitInTheWay(@Nullable String message) {
    return new AuthorizedCall(state, tool, resolved, decision, conditions, message);
  }

  /** This call as a dry run with an id of its own, to show an approver what it would do. */
  AuthorizedCall asPreview() {
    var preview =
        new CallState(
            received().asPreview(), tool, state.effect(), state.rulings(), state.policyDetail());
    return new AuthorizedCall(preview, tool, resolved, decision, conditions, null);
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
        && resolved.needs().stream().noneMatch(AuthorizedCall::isUrl);
  }

  boolean isLimited() {
    return !decision.limited().isEmpty();
  }

  boolean isWrite() {
    return resolved.effect() == Effect.WRITE;
  }

  boolean needsApproval() {
    return decision.verdict() == Verdict.ASK;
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

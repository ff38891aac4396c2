package dev.capstile.service.admin;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.service.web.WebResponse;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The admin routes that change something. */
record AdminActions(OperatorActions operations, Supplier<Policy> policy) {
  WebResponse answer(AdminRequest request, boolean approved) throws Refusal {
    String id = request.path("id");
    return switch (operations.answer(request.operator(), id, approved, request.why())) {
      case RECORDED ->
          AdminRoutes.ok(Map.of("approvalId", id, "approval", approved ? "approved" : "rejected"));
      case ALREADY_ANSWERED ->
          AdminRoutes.refused(
              409, "already_answered", "the first answer counts, and has been given");
      case GONE -> AdminRoutes.unknownApproval();
    };
  }

  WebResponse resolve(AdminRequest request) throws Refusal {
    boolean happened = request.flag("happened");
    OperatorActions.Resolution resolution =
        operations.resolve(request.operator(), request.path("id"), happened, request.why());
    AuditedCall write = resolution.write();
    if (write == null) {
      throw new Refusal(Reason.UNKNOWN_CALL, "no call has this id");
    }
    return switch (resolution.result()) {
      case RESOLVED -> AdminRoutes.ok(Map.of("callId", write.callId(), "happened", happened));
      case STILL_RUNNING -> throw new Refusal(Reason.IN_PROGRESS, "the call is still running");
      case NOT_UNKNOWN ->
          AdminRoutes.refused(
              409, "already_settled", "the call is settled, or a later one took its place");
    };
  }

  WebResponse suspend(AdminRequest request) throws Refusal {
    String agent = request.path("agent");
    String actor = request.text("actorId");
    if (!isKnown(agent)) {
      return unknownAgent();
    }
    return state(agent, actor, operations.suspend(request.operator(), agent, actor, request.why()));
  }

  WebResponse resume(AdminRequest request) throws Refusal {
    String agent = request.path("agent");
    String actor = request.text("actorId");
    boolean changed = operations.resume(request.operator(), agent, actor, request.why());
    return changed || isKnown(agent) ? state(agent, actor, changed) : unknownAgent();
  }

  WebResponse erase(AdminRequest request) throws Refusal {
    String actor = request.text("actorId");
    if (actor == null) {
      throw AdminRequest.invalid("actorId is needed");
    }
    return AdminRoutes.ok(operations.erase(request.operator(), actor, request.why()));
  }

  /** Suspending a misspelt name would seem to work, and leave the real agent running. */
  private boolean isKnown(String agent) {
    return policy.get().agent(agent) != null || operations.hasCalled(agent);
  }

  private static WebResponse unknownAgent() {
    return AdminRoutes.refused(
        404, "unknown_agent", "neither the configuration nor the audit has this agent");
  }

  private WebResponse state(String agent, @Nullable String actor, boolean changed) {
    boolean suspended =
        operations.suspensions().stream().anyMatch(each -> each.covers(agent, actor));
    return AdminRoutes.ok(Map.of("agentId", agent, "suspended", suspended, "changed", changed));
  }
}

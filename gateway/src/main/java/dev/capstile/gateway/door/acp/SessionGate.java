package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.ListedTool;
import dev.capstile.service.gate.ToolGate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The gate as the MCP door of one session sees it: each call is made as the turn that is open. */
record SessionGate(AcpSession session, AcpSessions sessions, Identity unattributed)
    implements ToolGate {

  @Override
  public CallResult run(Request request) {
    AcpSession owner = sessions.owner(session, request.call()).orElse(null);
    if (owner == null) {
      var doubt =
          new Refusal(
              Reason.IDENTITY_MISMATCH,
              "several sessions share this MCP connection, so it cannot be told whose call this is; try again in a turn, when the others have finished");
      return CallResult.of(gate().refuse(Door.ACP, unattributed, request.call().toolName(), doubt));
    }
    return owner.phase().call(owner.equipment.gate(), request, null);
  }

  @Override
  public Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal) {
    Identity caller =
        sessions
            .owner(session, Call.of(toolName, Map.of()))
            .map(owner -> owner.phase().identity)
            .orElse(unattributed);
    return gate().refuse(Door.ACP, caller, toolName, refusal);
  }

  @Override
  public List<ListedTool> toolsFor(Identity identity) {
    return gate().toolsFor(session.phase().identity);
  }

  @Override
  public boolean couldAllow(Identity identity, Call call) {
    return gate().couldAllow(session.phase().identity, call);
  }

  @Override
  public Permission begin(Request request, Duration deadline) {
    return gate().begin(request.with(session.phase().identity), deadline);
  }

  @Override
  public void finish(String callId, ExternalCalls.Report report) {
    gate().finish(callId, report);
  }

  @Override
  public Optional<Map<String, @Nullable Object>> definition(String toolName) {
    return gate().definition(toolName);
  }

  @Override
  public Runnable onChange(Runnable listener) {
    return gate().onChange(listener);
  }

  private Gate gate() {
    return session.equipment.gate();
  }
}

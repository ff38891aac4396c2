package dev.capstile.internal.pipeline;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.ProtocolClient;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A call as it arrives through a door.
 *
 * @param call what the caller sent; its fields are claims
 * @param hints what the door knows of the fields, such as its connection's session. A hint is used
 *     only where the identity and the call are silent, and is trusted no more than a claim.
 * @param parent the span that the request names as its own
 * @param permissions those of its session that this request adds to or may act on
 * @param tools turns the configured tools into those that this request can reach
 */
public record Request(
    Door door,
    Identity identity,
    Call call,
    Map<Field, String> hints,
    DeliveryReceipt receipt,
    @Nullable ProtocolClient client,
    ApprovalOptions approvalOptions,
    @Nullable Traceparent parent,
    UnaryOperator<ToolSource> tools,
    @Nullable OpenPermissions permissions) {

  public Request {
    hints = Map.copyOf(hints);
  }

  /** A request for a configured tool, with no hints and nothing special about approvals. */
  public static Request of(Door door, Identity identity, Call call) {
    return new Request(
        door,
        identity,
        call,
        Map.of(),
        new DeliveryReceipt(),
        null,
        ApprovalOptions.AS_CONFIGURED,
        null,
        UnaryOperator.identity(),
        null);
  }

  /** This request with the receipt that its door will settle. */
  public Request with(DeliveryReceipt other) {
    return new Request(
        door, identity, call, hints, other, client, approvalOptions, parent, tools, permissions);
  }

  /** This request with another way to deal with an approval. */
  public Request with(ApprovalOptions other) {
    return new Request(
        door, identity, call, hints, receipt, client, other, parent, tools, permissions);
  }

  /** This request with the client that a tool of the door's own protocol may talk to. */
  public Request withClient(@Nullable ProtocolClient other) {
    return new Request(
        door, identity, call, hints, receipt, other, approvalOptions, parent, tools, permissions);
  }

  /** The same from another caller. */
  public Request with(Identity caller) {
    return new Request(
        door, caller, call, hints, receipt, client, approvalOptions, parent, tools, permissions);
  }

  /** This request with what the door knows of its fields and its trace. */
  public Request withHints(Map<Field, String> known, @Nullable Traceparent span) {
    return new Request(
        door, identity, call, known, receipt, client, approvalOptions, span, tools, permissions);
  }

  /** This request with other tools than the configured ones. */
  public Request withTools(UnaryOperator<ToolSource> fromConfigured) {
    return new Request(
        door,
        identity,
        call,
        hints,
        receipt,
        client,
        approvalOptions,
        parent,
        fromConfigured,
        permissions);
  }

  /** This request as a permission that later ones may act on, or as one of those. */
  public Request with(OpenPermissions open) {
    return new Request(
        door, identity, call, hints, receipt, client, approvalOptions, parent, tools, open);
  }

  /** This request with the one tool that it is for, which no configuration has. */
  public Request withTool(GatedTool tool) {
    return withTools(configured -> ToolSource.of(List.of(tool)));
  }

  /** The span that the call comes from: that of its turn's prompt, or else the request's. */
  public @Nullable Traceparent callerSpan() {
    TurnState turn = identity.turn();
    return turn == null || turn.parent() == null ? parent : turn.parent();
  }

  /** Which session the call belongs to. No claim and no hint has a part in that. */
  SessionKey sessionKey() {
    return SessionKey.of(identity, client == null ? null : client.sessionId());
  }
}

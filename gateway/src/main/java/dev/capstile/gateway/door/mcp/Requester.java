package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who makes one request, as its transport knows. It may differ from one request of a session to the
 * next.
 *
 * @param hints what the transport knows of the contract; they come before the client's own ids
 * @param refusal if there is one, every call is recorded as blocked by it; lists are still served
 */
public record Requester(
    Identity identity,
    Map<Field, String> hints,
    ApprovalOptions approvalOptions,
    @Nullable Refusal refusal) {

  public Requester {
    hints = Map.copyOf(hints);
  }

  /** A caller of whom only the identity is known. */
  public static Requester of(Identity identity) {
    return new Requester(identity, Map.of(), ApprovalOptions.AS_CONFIGURED, null);
  }
}

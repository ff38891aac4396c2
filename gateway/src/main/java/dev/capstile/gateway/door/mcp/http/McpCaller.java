package dev.capstile.gateway.door.mcp.http;

import dev.capstile.call.Field;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.CallerKey;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/**
 * Who is behind one request's bearer token.
 *
 * @param owner equal for two requests only if one may use the other's session
 * @param live whether the token still works; asked again while a stream only listens
 * @param revoked asked while a call runs. Neither a token that runs out nor a ledger that is away
 *     takes the call's answer with it
 */
public record McpCaller(
    Requester requester, Object owner, BooleanSupplier live, BooleanSupplier revoked) {

  CallerKey key() {
    return CallerKey.of(requester.identity());
  }

  /** The same, with the actor that a message claims in its contract. */
  CallerKey key(RpcMessage message) {
    if (!(message instanceof RpcMessage.Request request)) {
      return key();
    }
    JsonNode contract = request.params().path("_meta").path(Mcp.CALL_KEY);
    return CallerKey.of(
        requester.identity(), contract.path(Field.ACTOR_ID.jsonName()).stringValue(null));
  }

  boolean isRevoked() {
    return revoked.getAsBoolean();
  }
}

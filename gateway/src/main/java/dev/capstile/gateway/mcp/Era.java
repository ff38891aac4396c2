package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcException;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The two generations of MCP, and how a message of one is worded for the other. */
public enum Era {
  /** Up to 2025-11-25: a handshake, a session, and requests in both directions. */
  STATEFUL(-32002, Mcp.INITIALIZE, Mcp.PING, Mcp.SET_LOG_LEVEL, Mcp.SUBSCRIBE, Mcp.UNSUBSCRIBE) {
    @Override
    public ObjectNode result(String method, ObjectNode result) {
      StatelessEra.unwrapResult(method, result);
      StatefulEra.dropShapelessOutput(method, result);
      return result;
    }
  },

  /** From 2026-07-28: every request stands alone, and a server asks for input in a result. */
  STATELESS(RpcException.INVALID_PARAMS, Mcp.DISCOVER, Mcp.LISTEN) {
    @Override
    public ObjectNode result(String method, ObjectNode result) {
      return StatelessEra.wrapResult(method, result);
    }
  };

  private final int noSuchResource;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<String> ownMethods;

  Era(int noSuchResource, String... ownMethods) {
    this.noSuchResource = noSuchResource;
    this.ownMethods = Set.of(ownMethods);
  }

  /** The era that a request claims. {@link StatelessEra#require} says whether it is well formed. */
  public static Era of(String method, JsonNode params) {
    return STATELESS.ownMethods.contains(method) || StatelessEra.isClaimedBy(params)
        ? STATELESS
        : STATEFUL;
  }

  /** False for a method that only the other era has. */
  public boolean has(String method) {
    return !(this == STATEFUL ? STATELESS : STATEFUL).ownMethods.contains(method);
  }

  /** Rewords, in place, a result of either era for a client of this one. */
  public abstract ObjectNode result(String method, ObjectNode result);

  /** The error for a resource that does not exist. */
  public RpcException noSuchResource(String uri) {
    return new RpcException(
        noSuchResource, "resource not found", JsonTrees.object().put("uri", uri));
  }

  /** The code of a server's error, of either era, for a client of this one. */
  public int errorCode(String method, int code) {
    boolean aboutResource = List.of(Mcp.READ_RESOURCE, Mcp.SUBSCRIBE).contains(method);
    return aboutResource && code == STATEFUL.noSuchResource ? noSuchResource : code;
  }
}

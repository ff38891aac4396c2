package dev.capstile.gateway.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * MCP from 2026-07-28: every request carries in {@code _meta} what a handshake used to settle, and
 * a server asks for input in a result.
 */
public final class StatelessEra implements Era {
  public static final String REVISION = "2026-07-28";

  public static final int HEADER_MISMATCH = -32020;
  public static final int MISSING_CAPABILITY = -32021;
  public static final int UNSUPPORTED_VERSION = -32022;

  private static final String PREFIX = "io.modelcontextprotocol/";
  public static final String VERSION_KEY = PREFIX + "protocolVersion";
  public static final String CAPABILITIES_KEY = PREFIX + "clientCapabilities";
  public static final String LOG_LEVEL_KEY = PREFIX + "logLevel";
  public static final String SUBSCRIPTION_KEY = PREFIX + "subscriptionId";
  private static final String CLIENT_KEY = PREFIX + "clientInfo";
  private static final String SERVER_KEY = PREFIX + "serverInfo";

  public static final String RESULT_TYPE = "resultType";
  public static final String INPUT_REQUIRED = "input_required";
  public static final String INPUT_REQUESTS = "inputRequests";
  public static final String INPUT_RESPONSES = "inputResponses";
  public static final String REQUEST_STATE = "requestState";

  /** The key with which {@code subscriptions/listen} names the resources to follow. */
  public static final String RESOURCE_FILTER = "resourceSubscriptions";

  private static final Set<String> CACHEABLE =
      Set.of(
          Mcp.DISCOVER,
          Mcp.LIST_TOOLS,
          Mcp.LIST_PROMPTS,
          Mcp.LIST_RESOURCES,
          Mcp.LIST_TEMPLATES,
          Mcp.READ_RESOURCE);

  private static final Set<String> REMOVED =
      Set.of(Mcp.INITIALIZE, Mcp.PING, Mcp.SET_LOG_LEVEL, Mcp.SUBSCRIBE, Mcp.UNSUBSCRIBE);

  StatelessEra() {}

  @Override
  public boolean has(String method) {
    return !REMOVED.contains(method);
  }

  @Override
  public JsonNode capabilities(JsonNode params, JsonNode ofSession) throws RpcException {
    require(params);
    return params.path("_meta").path(CAPABILITIES_KEY);
  }

  @Override
  public Supplier<@Nullable LogLevel> logLevel(
      JsonNode params, Supplier<@Nullable LogLevel> ofSession) throws RpcException {
    JsonNode meta = params.path("_meta");
    LogLevel level = meta.hasNonNull(LOG_LEVEL_KEY) ? LogLevel.read(meta.get(LOG_LEVEL_KEY)) : null;
    return () -> level;
  }

  @Override
  public int errorCode(String method, int code) {
    boolean aboutResource = List.of(Mcp.READ_RESOURCE, Mcp.SUBSCRIBE).contains(method);
    return aboutResource && code == StatefulEra.NO_SUCH_RESOURCE
        ? RpcException.INVALID_PARAMS
        : code;
  }

  @Override
  public int missingCapabilityCode() {
    return MISSING_CAPABILITY;
  }

  @Override
  public String probeMethod() {
    return Mcp.DISCOVER;
  }

  @Override
  public boolean asksInResults() {
    return true;
  }

  @Override
  public boolean hangUpCancels() {
    return true;
  }

  @Override
  public int httpStatus(RpcMessage answer) {
    return switch (answer instanceof RpcMessage.Failure failure ? failure.code() : 0) {
      case HEADER_MISMATCH, MISSING_CAPABILITY, UNSUPPORTED_VERSION -> 400;
      case RpcException.METHOD_NOT_FOUND -> 404;
      default -> 200;
    };
  }

  /** Refuses a request whose envelope is incomplete, or of another revision. */
  public static void require(JsonNode params) throws RpcException {
    JsonNode meta = params.path("_meta");
    if (!meta.path(VERSION_KEY).isString()) {
      throw lacking(VERSION_KEY);
    }
    if (!meta.path(VERSION_KEY).stringValue().equals(REVISION)) {
      throw unsupported(meta.path(VERSION_KEY).stringValue());
    }
    if (!meta.path(CAPABILITIES_KEY).isObject()) {
      throw lacking(CAPABILITIES_KEY);
    }
  }

  /** The error for a revision that cannot be used without a handshake. */
  public static RpcException unsupported(String requested) {
    ObjectNode data = JsonTrees.object().put("requested", requested);
    data.putArray("supported").add(REVISION);
    return new RpcException(UNSUPPORTED_VERSION, "unsupported protocol version", data);
  }

  @Override
  public ObjectNode request(ObjectNode params, JsonNode capabilities) {
    meta(params)
        .put(VERSION_KEY, REVISION)
        .set(CAPABILITIES_KEY, capabilities)
        .set(CLIENT_KEY, Mcp.implementation());
    return params;
  }

  /** Takes the envelope off a request's parameters, in place, for a stateful server. */
  static ObjectNode unwrapRequest(ObjectNode params) {
    if (params.get("_meta") instanceof ObjectNode meta) {
      meta.remove(List.of(VERSION_KEY, CAPABILITIES_KEY, CLIENT_KEY, LOG_LEVEL_KEY));
    }
    return params.remove(List.of(INPUT_RESPONSES, REQUEST_STATE));
  }

  /** Whether a result is not the last, and the request is to be made again with more input. */
  public static boolean requiresInput(JsonNode result) {
    return result.path(RESULT_TYPE).stringValue("").equals(INPUT_REQUIRED);
  }

  @Override
  public boolean canAskDuring(String method) {
    return List.of(Mcp.CALL_TOOL, Mcp.GET_PROMPT, Mcp.READ_RESOURCE).contains(method);
  }

  /** The {@code _meta} of parameters or a result; it is made if there is none. */
  public static ObjectNode meta(ObjectNode holder) {
    return holder.get("_meta") instanceof ObjectNode meta ? meta : holder.putObject("_meta");
  }

  static boolean isClaimedBy(JsonNode params) {
    return params.path("_meta").has(VERSION_KEY) || params.path("_meta").has(CAPABILITIES_KEY);
  }

  /** What one caller may see says nothing of another, and the policy can change at any time. */
  @Override
  public ObjectNode result(String method, ObjectNode result) {
    meta(result).set(SERVER_KEY, Mcp.implementation());
    if (requiresInput(result)) {
      return result;
    }
    if (CACHEABLE.contains(method)) {
      result.put("ttlMs", 0).put("cacheScope", "private");
    }
    return result.put(RESULT_TYPE, "complete");
  }

  static void unwrapResult(String method, ObjectNode result) {
    result.remove(RESULT_TYPE);
    if (CACHEABLE.contains(method)) {
      result.remove(List.of("ttlMs", "cacheScope"));
    }
    if (result.get("_meta") instanceof ObjectNode meta) {
      meta.remove(SERVER_KEY);
    }
  }

  private static RpcException lacking(String key) {
    return new RpcException(RpcException.INVALID_PARAMS, "params._meta lacks " + key);
  }
}

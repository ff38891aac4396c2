package dev.capstile.gateway.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.gateway.contract.JsonTrees;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The words of MCP that both sides of the gateway use. */
public final class Mcp {
  /** The revisions that open with {@code initialize}, newest first. */
  public static final List<String> REVISIONS =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  public static final String INITIALIZE = "initialize";
  public static final String INITIALIZED = "notifications/initialized";
  public static final String PING = "ping";
  public static final String LIST_TOOLS = "tools/list";
  public static final String CALL_TOOL = "tools/call";
  public static final String TOOLS_CHANGED = "notifications/tools/list_changed";
  public static final String CANCELLED = "notifications/cancelled";
  public static final String DISCOVER = "server/discover";
  public static final String LISTEN = "subscriptions/listen";
  public static final String LISTENING = "notifications/subscriptions/acknowledged";
  public static final String READ_RESOURCE = "resources/read";
  public static final String SUBSCRIBE = "resources/subscribe";
  public static final String UNSUBSCRIBE = "resources/unsubscribe";
  public static final String RESOURCE_UPDATED = "notifications/resources/updated";
  public static final String LIST_RESOURCES = "resources/list";
  public static final String LIST_TEMPLATES = "resources/templates/list";
  public static final String RESOURCES_CHANGED = "notifications/resources/list_changed";
  public static final String LIST_PROMPTS = "prompts/list";
  public static final String GET_PROMPT = "prompts/get";
  public static final String PROMPTS_CHANGED = "notifications/prompts/list_changed";
  public static final String COMPLETE = "completion/complete";
  public static final String SET_LOG_LEVEL = "logging/setLevel";
  public static final String LOG = "notifications/message";
  public static final String PROGRESS = "notifications/progress";
  public static final String ELICIT = "elicitation/create";
  public static final String ELICITED = "notifications/elicitation/complete";
  public static final String SAMPLE = "sampling/createMessage";
  public static final String LIST_ROOTS = "roots/list";

  /** Where a request's {@code _meta} asks for progress, and a report of it says whose it is. */
  public static final String PROGRESS_TOKEN = "progressToken";

  /** Where a request's {@code _meta} holds the call contract. */
  public static final String CALL_KEY = "dev.capstile/call";

  /** Where a result's {@code _meta} holds the gate's answer. */
  public static final String OUTCOME_KEY = "dev.capstile/outcome";

  /** The one member of a failed call's result, if a server answered with a JSON-RPC error. */
  public static final String ERROR_KEY = "dev.capstile/error";

  private Mcp() {}

  /** How the gateway introduces itself, as a client and as a server. */
  public static ObjectNode implementation() {
    String version = requireNonNullElse(Mcp.class.getPackage().getImplementationVersion(), "dev");
    return JsonTrees.object().put("name", "capstile").put("version", version);
  }
}

package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.LogLevel;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatefulEra;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Identity;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers a client's requests. Safe for concurrent use. */
public final class McpSession implements AutoCloseable {
  private final McpDoor door;
  private final @Nullable String id;
  private final ListMethods lists;
  private final CallMethods calls;
  private final NotificationFeeds feeds;
  private volatile String revision = "";
  private volatile JsonNode capabilities = JsonTrees.object();

  /** Until a stateful client chooses, it gets what the servers send. */
  private volatile LogLevel logLevel = LogLevel.DEBUG;

  private volatile boolean closed;

  /** Null until the first request. */
  private volatile @Nullable Identity caller;

  McpSession(
      McpDoor door,
      @Nullable String id,
      BiConsumer<String, JsonNode> notifications,
      @Nullable Approver approver) {
    this.door = door;
    this.id = id;
    this.lists = new ListMethods(door.gate, door.directory);
    this.calls = new CallMethods(door, approver);
    this.feeds = new NotificationFeeds(door, calls, notifications);
  }

  /**
   * Answers one request on this thread; {@code subscriptions/listen} lasts until it is abandoned or
   * the session closes.
   *
   * @param receipt is the transport's to settle: delivered once the answer or error is written, and
   *     abandoned if the client cancels the request or cannot be written to
   */
  public JsonNode answer(
      RpcMessage.Request request,
      Requester requester,
      ClientChannel channel,
      DeliveryReceipt receipt)
      throws RpcException {
    caller = requester.identity();
    Era era = Era.of(request.method(), request.params());
    var incoming =
        new McpRequest(
            this,
            request,
            era,
            era.capabilities(request.params(), capabilities),
            era.logLevel(request.params(), () -> logLevel),
            requester,
            channel,
            receipt);
    if (!era.has(request.method())) {
      throw RpcException.methodNotFound();
    }
    return era.result(request.method(), dispatch(incoming));
  }

  /** Takes a notification, quickly. Cancellations are the transport's, which knows the ids. */
  public void notice(RpcMessage.Notification notification) {
    if (notification.method().equals(Mcp.INITIALIZED)) {
      feeds.announceLists();
    }
  }

  /** Whether the revision that was agreed on has batches. */
  public boolean takesBatches() {
    return StatefulEra.hasBatches(revision);
  }

  /**
   * Ends the session's subscriptions, and its calls' waits for input. Other calls in flight run on,
   * and are answered.
   */
  @Override
  public void close() {
    closed = true;
    feeds.close();
    door.parked.endOrphans();
    Identity last = caller;
    // The state of a run's token, or of an ACP session, outlasts this connection.
    if (id != null
        && last != null
        && last.turn() == null
        && (last.run() == null || last.credential() == null)) {
      door.gate.sessions().end(last, id);
    }
  }

  Optional<String> id() {
    return Optional.ofNullable(id);
  }

  /** Whether the client is out of reach. One that has no session can always come back. */
  boolean isGone() {
    return closed && id != null;
  }

  private ObjectNode dispatch(McpRequest incoming) throws RpcException {
    return switch (incoming.method()) {
      case Mcp.INITIALIZE -> initialize(incoming);
      case Mcp.DISCOVER -> discover(incoming);
      case Mcp.PING -> JsonTrees.object();
      case Mcp.SET_LOG_LEVEL -> {
        logLevel = LogLevel.read(incoming.params().path("level"));
        yield JsonTrees.object();
      }
      case Mcp.LIST_TOOLS -> lists.tools(incoming);
      case Mcp.LIST_PROMPTS -> lists.items(incoming, ContentDirectory.Kind.PROMPTS);
      case Mcp.LIST_RESOURCES -> lists.items(incoming, ContentDirectory.Kind.RESOURCES);
      case Mcp.LIST_TEMPLATES -> lists.items(incoming, ContentDirectory.Kind.RESOURCE_TEMPLATES);
      case Mcp.CALL_TOOL -> calls.tool(incoming);
      case Mcp.READ_RESOURCE, Mcp.GET_PROMPT, Mcp.COMPLETE -> calls.routed(incoming);
      case Mcp.SUBSCRIBE -> feeds.subscribe(incoming);
      case Mcp.UNSUBSCRIBE -> feeds.unsubscribe(incoming);
      case Mcp.LISTEN -> feeds.listen(incoming);
      default -> throw RpcException.methodNotFound();
    };
  }

  private ObjectNode initialize(McpRequest incoming) {
    JsonNode params = incoming.params();
    capabilities =
        params.path("capabilities").isObject() ? params.get("capabilities") : JsonTrees.object();
    revision = StatefulEra.agreeOn(params.path("protocolVersion").stringValue(""));
    return offer(incoming).put("protocolVersion", revision).set("serverInfo", Mcp.implementation());
  }

  private ObjectNode discover(McpRequest incoming) {
    ObjectNode result = offer(incoming);
    result.putArray("supportedVersions").add(StatelessEra.REVISION);
    return result;
  }

  /** All that the gate can police, whatever the servers have: they may be starting, or be added. */
  private ObjectNode offer(McpRequest incoming) {
    ObjectNode result = JsonTrees.object();
    ObjectNode offered = result.putObject("capabilities");
    offered.putObject("tools").put("listChanged", true);
    offered.putObject("prompts").put("listChanged", true);
    offered.putObject("resources").put("listChanged", true).put("subscribe", true);
    offered.putObject("completions");
    offered.putObject("logging");
    String instructions = door.instructions.apply(incoming.identity());
    return instructions.isEmpty() ? result : result.put("instructions", instructions);
  }
}

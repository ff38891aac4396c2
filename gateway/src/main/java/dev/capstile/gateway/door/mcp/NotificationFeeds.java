package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A session's feeds: the one of a stateful client, and one for each {@code subscriptions/listen}.
 */
final class NotificationFeeds {
  /** Clients open one or two streams. Each takes up one of its connection's requests in flight. */
  private static final int MAX_FEEDS_OF_A_CALLER = 32;

  /** More than an editor has open, and each is a call through the gate. */
  private static final int MAX_RESOURCES = 1000;

  private final McpDoor door;
  private final CallMethods calls;
  private final NotificationFeed own;
  private final Map<NotificationFeed, McpRequest.SessionCaller> feeds = new ConcurrentHashMap<>();
  private boolean closed;

  NotificationFeeds(McpDoor door, CallMethods calls, BiConsumer<String, JsonNode> notifications) {
    this.door = door;
    this.calls = calls;
    this.own = new NotificationFeed(door, notifications);
  }

  void announceLists() {
    own.start(NotificationFeed.ALL_LISTS);
  }

  ObjectNode subscribe(McpRequest incoming) throws RpcException {
    own.start(List.of());
    return subscribe(own, incoming);
  }

  /** The updates end whatever the gate or the server says. */
  ObjectNode unsubscribe(McpRequest incoming) throws RpcException {
    Cancellation life =
        own.remove(incoming.params().path("uri").stringValue(""))
            .map(NotificationFeed.Subscription::life)
            .orElseGet(Cancellation::new);
    try {
      return calls.routed(incoming, calls.route(incoming), life);
    } finally {
      life.cancel();
    }
  }

  ObjectNode listen(McpRequest incoming) throws RpcException {
    JsonNode filter = incoming.params().path("notifications");
    require(filter.isObject(), "notifications must be an object");
    require(
        filter.path(StatelessEra.RESOURCE_FILTER).size() <= MAX_RESOURCES,
        "at most " + MAX_RESOURCES + " resources can be followed");
    BiConsumer<String, JsonNode> sink =
        (method, params) -> incoming.channel().tell(method, tagged(params, incoming));
    var feed = new NotificationFeed(door, sink);
    enter(feed, incoming);
    try {
      incoming.receipt().cancellation().whenCancelled(feed::end);
      ObjectNode honoured = JsonTrees.object();
      List<String> lists = new ArrayList<>();
      for (ListKind kind : ListKind.values()) {
        if (filter.path(kind.filter()).booleanValue(false)) {
          honoured.put(kind.filter(), true);
          lists.add(kind.changed);
        }
      }
      filter
          .path(StatelessEra.RESOURCE_FILTER)
          .valueStream()
          .distinct()
          .filter(uri -> uri.isString() && follow(feed, incoming, uri))
          .forEach(uri -> honoured.withArrayProperty(StatelessEra.RESOURCE_FILTER).add(uri));
      feed.acknowledge(lists, JsonTrees.object().set("notifications", honoured));
      feed.awaitEnd();
      return tagged(JsonTrees.object(), incoming);
    } finally {
      feed.end();
      feeds.remove(feed);
    }
  }

  synchronized void close() {
    closed = true;
    own.end();
    feeds.keySet().forEach(NotificationFeed::end);
  }

  private synchronized void enter(NotificationFeed feed, McpRequest incoming) throws RpcException {
    long open = feeds.values().stream().filter(incoming.sessionCaller()::equals).count();
    require(
        open < MAX_FEEDS_OF_A_CALLER,
        "at most " + MAX_FEEDS_OF_A_CALLER + " subscriptions can be open");
    feeds.put(feed, incoming.sessionCaller());
    if (closed) {
      feed.end();
    }
  }

  /** Whether the gate and the server let a feed follow this resource. */
  private boolean follow(NotificationFeed feed, McpRequest listen, JsonNode uri) {
    ObjectNode params = JsonTrees.object().set("uri", uri).set("_meta", listen.meta());
    try {
      subscribe(
          feed, listen.with(new RpcMessage.Request(listen.request().id(), Mcp.SUBSCRIBE, params)));
      return true;
    } catch (RpcException refused) {
      return false;
    }
  }

  private ObjectNode subscribe(NotificationFeed feed, McpRequest incoming) throws RpcException {
    String uri = incoming.params().path("uri").stringValue("");
    require(
        feed.size() < MAX_RESOURCES || feed.follows(uri),
        "at most " + MAX_RESOURCES + " resources can be followed");
    Call call = calls.route(incoming);
    var life = new Cancellation();
    try {
      ObjectNode result = calls.routed(incoming, call, life);
      feed.add(uri, new NotificationFeed.Subscription(incoming.identity(), call, life));
      return result;
    } catch (RpcException | RuntimeException e) {
      // The server may have taken the subscription before the gate failed to record that.
      life.cancel();
      throw e;
    }
  }

  private static ObjectNode tagged(JsonNode params, McpRequest listen) {
    ObjectNode copy =
        params instanceof ObjectNode members ? members.deepCopy() : JsonTrees.object();
    StatelessEra.meta(copy).set(StatelessEra.SUBSCRIPTION_KEY, listen.request().id());
    return copy;
  }

  private static void require(boolean holds, String rule) throws RpcException {
    if (!holds) {
      throw new RpcException(RpcException.INVALID_PARAMS, rule);
    }
  }
}

package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Identity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The notifications that one stream carries: changes of lists, and of the resources that it may
 * follow.
 */
final class NotificationFeed implements ContentDirectory.Listener {

  /**
   * A subscription to one resource that has passed the gate, and who made it.
   *
   * @param life is cancelled when it ends, so that the server can be told
   */
  record Subscription(Identity identity, Call call, Cancellation life) {}

  /** The notification of each list's change. */
  static final List<String> ALL_LISTS =
      Stream.of(ListKind.values()).map(kind -> kind.changed).distinct().toList();

  private final McpDoor door;
  private final BiConsumer<String, JsonNode> sink;
  private final Set<String> announced = ConcurrentHashMap.newKeySet();
  private final Map<String, Subscription> subscriptions = new ConcurrentHashMap<>();
  private final Map<String, JsonNode> unsent = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private boolean hearing;

  NotificationFeed(McpDoor door, BiConsumer<String, JsonNode> sink) {
    this.door = door;
    this.sink = sink;
  }

  /** Starts to pass on notifications, among them these notifications of a list's change. */
  synchronized void start(List<String> lists) {
    announced.addAll(lists);
    if (!hearing) {
      hearing = true;
      var _ = ended.thenRun(door.gate.onChange(this::policyChanged));
      var _ = ended.thenRun(door.directory.listen(this));
    }
  }

  /** Starts as well, and tells the client so before any notification can reach it. */
  synchronized void acknowledge(List<String> lists, JsonNode honoured) {
    start(lists);
    sink.accept(Mcp.LISTENING, honoured);
  }

  int size() {
    return subscriptions.size();
  }

  boolean follows(String uri) {
    return subscriptions.containsKey(uri);
  }

  /** Follows a resource from now on, unless this feed has ended meanwhile. */
  synchronized void add(String uri, Subscription subscription) {
    Subscription replaced = ended.isDone() ? subscription : subscriptions.put(uri, subscription);
    if (replaced != null) {
      replaced.life.cancel();
    }
  }

  /** Passes on no more of a resource's updates. The subscription's life is the caller's to end. */
  Optional<Subscription> remove(String uri) {
    return Optional.ofNullable(subscriptions.remove(uri));
  }

  synchronized void end() {
    ended.complete(true);
    subscriptions.values().forEach(subscription -> subscription.life.cancel());
  }

  void awaitEnd() {
    ended.join();
  }

  @Override
  public void listChanged(ContentDirectory.Kind kind) {
    announce(ListKind.of(kind).changed);
  }

  /**
   * Each update is authorized again, so a right that is taken away ends the updates. Updates that
   * come faster than that are merged, since they say only that the resource should be read again.
   */
  @Override
  public void resourceUpdated(String uri, JsonNode params) {
    Subscription subscription = subscriptions.get(uri);
    if (subscription != null && unsent.put(uri, params) == null) {
      Thread.startVirtualThread(
          () -> {
            boolean allowed;
            JsonNode latest;
            try {
              allowed = door.gate.couldAllow(subscription.identity, subscription.call);
            } finally {
              latest = requireNonNull(unsent.remove(uri));
            }
            if (allowed) {
              send(Mcp.RESOURCE_UPDATED, latest);
            }
          });
    }
  }

  /** Every list is filtered by the policy, so any of them may have changed. */
  private void policyChanged() {
    ALL_LISTS.forEach(this::announce);
  }

  private void announce(String method) {
    if (announced.contains(method)) {
      send(method, JsonTrees.object());
    }
  }

  private synchronized void send(String method, JsonNode params) {
    if (!ended.isDone()) {
      sink.accept(method, params);
    }
  }
}

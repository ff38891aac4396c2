package dev.capstile.gateway.upstream;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.upstream.content.ContentRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The resources and prompts of the configured servers. What two of them list alike is left out. */
final class ServerDirectory implements ContentDirectory, ContentDirectory.Listener {
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private volatile List<McpServerTools> offers = List.of();
  private boolean awaitsClient;
  private @Nullable ServerCaller client;

  /** Makes these the servers, and starts those that are new. */
  synchronized void configure(List<McpServerTools> next) {
    offers = List.copyOf(next);
    startAll();
  }

  /** No server is started until the only client has spoken, or something is asked of it. */
  synchronized void awaitClient() {
    awaitsClient = true;
  }

  @Override
  public List<Item> list(Kind kind) {
    List<McpServerTools> servers = offers;
    Map<McpServerTools, List<JsonNode>> lists = new ContentRouter(servers).lists(kind, true);
    String key =
        switch (kind) {
          case PROMPTS -> "name";
          case RESOURCES -> "uri";
          case RESOURCE_TEMPLATES -> "uriTemplate";
        };
    Map<String, Set<McpServerTools>> holders = new HashMap<>();
    Map<String, Item> items = new LinkedHashMap<>();
    lists.forEach(
        (offer, list) -> {
          for (JsonNode entry : list) {
            if (entry.path(key).isString()) {
              Item item = item(kind, offer, (ObjectNode) entry);
              String name = item.definition().path(key).stringValue();
              if (kind != Kind.PROMPTS || ToolCatalog.owners(servers, name).contains(offer)) {
                holders.computeIfAbsent(name, _ -> new HashSet<>()).add(offer);
                items.putIfAbsent(name, item);
              }
            }
          }
        });
    holders.forEach(
        (name, all) -> {
          if (all.size() > 1) {
            items.remove(name);
            all.forEach(offer -> offer.reportClash(name));
          }
        });
    return List.copyOf(items.values());
  }

  @Override
  public Optional<Call> route(String method, JsonNode params) {
    return ContentRequest.of(method).flatMap(use -> new ContentRouter(offers).route(use, params));
  }

  @Override
  public synchronized void expect(ServerCaller only) {
    if (client == null) {
      client = only;
      startAll();
    }
  }

  @Override
  public Runnable listen(Listener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public void listChanged(Kind kind) {
    listeners.forEach(listener -> listener.listChanged(kind));
  }

  @Override
  public void resourceUpdated(String uri, JsonNode params) {
    listeners.forEach(listener -> listener.resourceUpdated(uri, params));
  }

  private void startAll() {
    for (McpServerTools offer : offers) {
      if (client != null) {
        offer.server().expect(client);
      }
      if (client != null || !awaitsClient) {
        offer.start();
      }
    }
  }

  private static Item item(Kind kind, McpServerTools offer, ObjectNode entry) {
    return switch (kind) {
      case RESOURCES -> new Item(entry, ContentRequest.READ.call(offer.name(), entry));
      case RESOURCE_TEMPLATES ->
          new Item(
              entry, ContentRequest.anyOf(offer.name(), entry.path("uriTemplate").stringValue()));
      case PROMPTS -> {
        String ownName = entry.path("name").stringValue();
        yield new Item(
            entry.deepCopy().put("name", offer.offered(ownName)),
            ContentRequest.PROMPT.call(offer.name(), JsonTrees.object().put("name", ownName)));
      }
    };
  }
}

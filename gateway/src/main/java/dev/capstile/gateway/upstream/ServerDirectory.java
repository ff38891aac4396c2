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
  private volatile List<McpServerTools> configured = List.of();
  private boolean awaitsClient;
  private @Nullable ServerCaller client;

  /** Makes these the servers, and starts those that are new. */
  synchronized void configure(List<McpServerTools> next) {
    configured = List.copyOf(next);
    startAll();
  }

  /** No server is started until the only client has spoken, or something is asked of it. */
  synchronized void awaitClient() {
    awaitsClient = true;
  }

  @Override
  public List<Item> list(Kind kind) {
    List<McpServerTools> servers = configured;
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
        (owner, list) -> {
          for (JsonNode entry : list) {
            if (entry.path(key).isString()) {
              Item item = item(kind, owner, (ObjectNode) entry);
              String name = item.definition().path(key).stringValue();
              if (kind != Kind.PROMPTS || ToolCatalog.owners(servers, name).contains(owner)) {
                holders.computeIfAbsent(name, _ -> new HashSet<>()).add(owner);
                items.putIfAbsent(name, item);
              }
            }
          }
        });
    holders.forEach(
        (name, all) -> {
          if (all.size() > 1) {
            items.remove(name);
            all.forEach(owner -> owner.reportClash(name));
          }
        });
    return List.copyOf(items.values());
  }

  @Override
  public Optional<Call> route(String method, JsonNode params) {
    return ContentRequest.of(method)
        .flatMap(use -> new ContentRouter(configured).route(use, params));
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
    for (McpServerTools owner : configured) {
      if (client != null) {
        owner.server().expect(client);
      }
      if (client != null || !awaitsClient) {
        owner.start();
      }
    }
  }

  private static Item item(Kind kind, McpServerTools owner, ObjectNode entry) {
    return switch (kind) {
      case RESOURCES -> new Item(entry, ContentRequest.READ.call(owner.name(), entry));
      case RESOURCE_TEMPLATES ->
          new Item(
              entry, ContentRequest.anyOf(owner.name(), entry.path("uriTemplate").stringValue()));
      case PROMPTS -> {
        String ownName = entry.path("name").stringValue();
        yield new Item(
            entry.deepCopy().put("name", owner.offered(ownName)),
            ContentRequest.PROMPT.call(owner.name(), JsonTrees.object().put("name", ownName)));
      }
    };
  }
}

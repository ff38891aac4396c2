package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** What a server has, as it last said, and the passing on of what it announces about that. */
final class ServerLists {
  /** Fetches a whole list from the server. */
  interface Source {
    List<JsonNode> fetch(ListKind kind, Duration timeout) throws IOException, Unreachable;
  }

  private final ToolList tools;
  private final Map<ContentDirectory.Kind, ContentList> contentLists =
      new EnumMap<>(ContentDirectory.Kind.class);
  private final ResourceSubscriptions followed = new ResourceSubscriptions();
  private final ContentDirectory.Listener listener;
  private volatile JsonNode description = MissingNode.getInstance();

  ServerLists(
      Source source,
      Consumer<String> log,
      Runnable toolsChanged,
      ContentDirectory.Listener listener) {
    this.listener = listener;
    tools = new ToolList(log, toolsChanged);
    for (ContentDirectory.Kind kind : ContentDirectory.Kind.values()) {
      contentLists.put(
          kind, new ContentList(timeout -> source.fetch(ListKind.of(kind), timeout), log));
    }
  }

  ToolList tools() {
    return tools;
  }

  ContentList contentList(ContentDirectory.Kind kind) {
    return requireNonNull(contentLists.get(kind));
  }

  ResourceSubscriptions followed() {
    return followed;
  }

  /** Whether the server said that it keeps this list when it was last up. */
  boolean has(ListKind kind) {
    return description.path("capabilities").has(kind.capability);
  }

  String instructions() {
    return description.path("instructions").stringValue("");
  }

  /** Loads the lists on a new connection, on which anything may be different. */
  void renew(McpConnection connection, Instant deadline) throws IOException {
    followed.renew(connection);
    description = connection.credentials().mask(connection.negotiated().description());
    tools.load(connection, deadline);
    for (ContentDirectory.Kind kind : ContentDirectory.Kind.values()) {
      if (has(ListKind.of(kind)) && contentList(kind).outdate()) {
        listener.listChanged(kind);
      }
    }
  }

  /** Hears what a server says outside any request. */
  void onNotification(McpConnection connection, RpcMessage.Notification notification) {
    switch (notification.method()) {
      case Mcp.TOOLS_CHANGED -> tools.reloadSoon(connection);
      case Mcp.PROMPTS_CHANGED -> changed(ContentDirectory.Kind.PROMPTS);
      case Mcp.RESOURCES_CHANGED -> {
        contentList(ContentDirectory.Kind.RESOURCE_TEMPLATES).outdate();
        changed(ContentDirectory.Kind.RESOURCES);
      }
      case Mcp.RESOURCE_UPDATED -> updated(notification.params());
      default -> {}
    }
  }

  private void changed(ContentDirectory.Kind kind) {
    contentList(kind).outdate();
    listener.listChanged(kind);
  }

  /** Only for what was subscribed to here, or a server could speak for another's resource. */
  private void updated(JsonNode params) {
    String uri = params.path("uri").stringValue("");
    if (followed.covers(uri)) {
      if (params.get("_meta") instanceof ObjectNode meta) {
        meta.remove(StatelessEra.SUBSCRIPTION_KEY);
      }
      listener.resourceUpdated(uri, params);
    }
  }
}

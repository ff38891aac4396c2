package dev.capstile.gateway.upstream.mcp;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolReply;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The resources that a server has pointed to, and that none of its lists need have. */
final class LinkedResources {
  private static final int MAX_LINKS = 2000;
  private static final int MAX_URI = 2048;
  private static final List<String> VIEWS =
      List.of("/_meta/ui/resourceUri", "/_meta/ui~1resourceUri", "/_meta/openai~1outputTemplate");

  private final SequencedSet<String> latest = new LinkedHashSet<>();

  /** Whether one of these tools names the resource as its view. */
  static boolean isView(String uri, List<JsonNode> tools) {
    return tools.stream()
        .anyMatch(tool -> VIEWS.stream().anyMatch(at -> uri.equals(tool.at(at).stringValue(null))));
  }

  /** Remembers the links in the result of a tool or a prompt. */
  void note(ToolReply reply) {
    if (reply instanceof ToolReply.Done(var value)) {
      Map<String, @Nullable Object> result = Json.asObject(value);
      if (result.get("content") instanceof List<?> blocks) {
        blocks.forEach(this::noteBlock);
      }
      if (result.get("messages") instanceof List<?> messages) {
        messages.forEach(message -> noteBlock(Json.asObject(message).get("content")));
      }
    }
  }

  synchronized boolean contains(String uri) {
    return latest.contains(uri);
  }

  private void noteBlock(@Nullable Object content) {
    Map<String, @Nullable Object> block = Json.asObject(content);
    if (Json.asObject(block.getOrDefault("resource", block)).get("uri") instanceof String uri
        && uri.length() <= MAX_URI) {
      add(uri);
    }
  }

  private synchronized void add(String uri) {
    latest.addLast(uri);
    if (latest.size() > MAX_LINKS) {
      latest.removeFirst();
    }
  }
}

package dev.capstile.gateway.upstream;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.upstream.content.ContentRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds the server that a request about a resource or a prompt is for. Prompts are named as tools
 * are. A URI belongs to the server with the strongest claim, and to none if two claim it alike.
 */
record ContentRouter(List<McpServerTools> servers) {
  Optional<Call> route(ContentRequest use, JsonNode params) {
    JsonNode own = params.deepCopy();
    if (!((use == ContentRequest.COMPLETE ? own.path("ref") : own) instanceof ObjectNode target)) {
      return Optional.empty();
    }
    if (use != ContentRequest.PROMPT
        && !(use == ContentRequest.COMPLETE && ContentRequest.isPrompt(target))) {
      return holder(target.path("uri").stringValue("")).map(owner -> use.call(owner.name(), own));
    }
    return prompt(target.path("name").stringValue(""))
        .map(
            prompt -> {
              target.put("name", prompt.ownName());
              return use.call(prompt.server(), own);
            });
  }

  /** Asks the servers for a list, side by side. */
  Map<McpServerTools, List<JsonNode>> lists(ContentDirectory.Kind kind, boolean fresh) {
    Map<McpServerTools, CompletableFuture<List<JsonNode>>> asked = new LinkedHashMap<>();
    servers.forEach(owner -> asked.put(owner, owner.list(kind, fresh)));
    Map<McpServerTools, List<JsonNode>> lists = new LinkedHashMap<>();
    asked.forEach((owner, list) -> lists.put(owner, list.join()));
    return lists;
  }

  private record Prompt(String server, String ownName) {}

  private Optional<Prompt> prompt(String name) {
    Set<Prompt> found = new HashSet<>();
    List<McpServerTools> owners = ToolCatalog.owners(servers, name);
    owners.forEach(McpServerTools::awaitFirstStart);
    new ContentRouter(owners)
        .lists(ContentDirectory.Kind.PROMPTS, false)
        .forEach(
            (owner, prompts) -> {
              for (JsonNode prompt : prompts) {
                JsonNode own = prompt.path("name");
                if (own.isString() && owner.offered(own.stringValue()).equals(name)) {
                  found.add(new Prompt(owner.name(), own.stringValue()));
                }
              }
            });
    return sole(found);
  }

  /** A server that is still starting is waited for only if no other has the URI, or its like. */
  private Optional<McpServerTools> holder(String uri) {
    List<McpServerTools> up =
        servers.stream().filter(owner -> owner.server().hasResources()).toList();
    Map<McpServerTools, Integer> claims = new ContentRouter(up).claims(uri);
    if (claims.values().stream().noneMatch(claim -> claim > 0)) {
      servers.forEach(McpServerTools::awaitFirstStart);
      claims = claims(uri);
    }
    int best = claims.values().stream().reduce(0, Math::max);
    claims.values().removeIf(claim -> claim < best);
    return sole(claims.keySet());
  }

  private Map<McpServerTools, Integer> claims(String uri) {
    Map<McpServerTools, List<JsonNode>> resources = lists(ContentDirectory.Kind.RESOURCES, false);
    Map<McpServerTools, Integer> claims = new HashMap<>();
    lists(ContentDirectory.Kind.RESOURCE_TEMPLATES, false)
        .forEach(
            (owner, templates) -> {
              List<JsonNode> listed = requireNonNull(resources.get(owner));
              var claimsOfOne =
                  new ListedResources(owner.server().hasResources(), listed, templates);
              claims.put(owner, claimsOfOne.claim(uri, owner.server().linksTo(uri)));
            });
    return claims;
  }

  private static <T> Optional<T> sole(Set<T> found) {
    return found.size() == 1 ? found.stream().findAny() : Optional.empty();
  }
}

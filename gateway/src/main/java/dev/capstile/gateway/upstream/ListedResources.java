package dev.capstile.gateway.upstream;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The resources that one server lists, and so how strong its claim to any URI is. */
final class ListedResources {
  /** The claim of a server that lists the very URI or template. */
  private static final int LISTED = Integer.MAX_VALUE;

  private final boolean hasResources;
  private final Set<String> listed = new HashSet<>();
  private final Set<String> starts = new HashSet<>();

  ListedResources(boolean hasResources, List<JsonNode> resources, List<JsonNode> templates) {
    this.hasResources = hasResources;
    resources.forEach(resource -> add(resource.path("uri").stringValue("")));
    templates.forEach(template -> add(template.path("uriTemplate").stringValue("")));
  }

  /** Negative for no claim. Results link to resources that no list has, so a scheme counts too. */
  int claim(String uri, boolean linked) {
    if (linked && hasResources && !listed.contains(uri)) {
      return LISTED - 1;
    }
    return listed.contains(uri)
        ? LISTED
        : starts.stream()
            .filter(uri::startsWith)
            .mapToInt(String::length)
            .max()
            .orElse(hasResources ? 0 : -1);
  }

  private void add(String uri) {
    listed.add(uri);
    starts.add(uri.substring(0, uri.indexOf(':') + 1));
    starts.add(uri.substring(0, Math.max(0, uri.indexOf('{'))));
  }
}

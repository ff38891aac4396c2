package dev.capstile.gateway.upstream.pin;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.ToolFilter;
import dev.capstile.gateway.upstream.ToolNames;
import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.internal.json.JsonHash;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A server whose tools are pinned.
 *
 * <p>The ledger keeps a definition under a key made of the tool's own name, and also keeps the
 * tools that the configuration leaves out, so an edit of the prefix or the filter changes no pin. A
 * lock file has only the offered tools, under the names that callers use. This class translates.
 *
 * @param address tells it from another server of the same name
 * @param configuration names the configuration that uses it
 */
record PinnedServer(
    String name, String address, String configuration, String prefix, ToolFilter filter) {
  private static final String TOOL = "tools/";
  private static final String INSTRUCTIONS = "instructions";

  /** Empty unless this is an MCP server that has not opted out. */
  static Optional<PinnedServer> configured(ServerSpec spec, String configuration) {
    return spec.kind() instanceof ServerSpec.Mcp mcp && mcp.pinned()
        ? Optional.of(
            new PinnedServer(
                spec.name(), mcp.addressHash(), configuration, spec.prefix(), mcp.filter()))
        : Optional.empty();
  }

  /** An editor's server is known by its name alone, as its port may differ in every session. */
  static PinnedServer ofEditor(String name, String configuration) {
    String address = editorAddress(configuration);
    return new PinnedServer(name, address, address, name + "__", new ToolFilter(null, List.of()));
  }

  /** The address of all the servers that editors bring to this configuration. */
  static String editorAddress(String configuration) {
    return JsonHash.SHA_256.of(List.of("editor", configuration));
  }

  static String keyOf(String ownName) {
    return TOOL + ownName;
  }

  static boolean isTool(String key) {
    return key.startsWith(TOOL);
  }

  /** Whether a lock file, if there is one, says what is accepted of this server. */
  boolean followsLock() {
    return !configuration.equals(address);
  }

  /** All that the server has listed, by key. */
  Map<String, Object> definitions(ServerDescription listing) {
    Map<String, Object> definitions = new LinkedHashMap<>();
    for (JsonNode tool : listing.tools()) {
      if (tool.path("name").isString()) {
        Map<String, @Nullable Object> definition = JsonTrees.toMap(tool);
        definition.remove("name");
        definitions.put(keyOf(tool.path("name").stringValue()), definition);
      }
    }
    if (!listing.instructions().isBlank()) {
      definitions.put(INSTRUCTIONS, Map.of("text", listing.instructions()));
    }
    return definitions;
  }

  /** What a lock file calls the definition with this key; empty if it has no place there. */
  Optional<String> lockName(String key) {
    if (!isTool(key)) {
      return Optional.of(PinnedDefinitions.instructionsOf(name));
    }
    return Optional.of(key.substring(TOOL.length()))
        .filter(filter::admits)
        .map(ownName -> ToolNames.of(prefix, ownName))
        .filter(PinnedDefinitions::isTool);
  }

  /** These pins, with those that a lock file can hold replaced by what this one holds. */
  Map<String, Object> following(
      PinnedDefinitions lock, Map<String, Object> pins, Set<String> moreKeys) {
    Map<String, Object> next = new LinkedHashMap<>(pins);
    for (String key : Stream.concat(pins.keySet().stream(), moreKeys.stream()).toList()) {
      lockName(key)
          .ifPresent(lockName -> next.compute(key, (_, _) -> lock.definitions().get(lockName)));
    }
    return next;
  }
}

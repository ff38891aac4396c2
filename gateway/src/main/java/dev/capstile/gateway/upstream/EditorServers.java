package dev.capstile.gateway.upstream;

import dev.capstile.gateway.upstream.profile.KnownServer;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The MCP servers that an ACP editor lists for a session. */
public final class EditorServers {
  private EditorServers() {}

  /**
   * Reads the list, leaving out what cannot be used. A configured server stands in for the editor's
   * of the same name, which is how one gets its mappings.
   *
   * @param skipped hears why each server was left out; no reason quotes a value
   */
  public static List<ServerSpec> read(
      JsonNode servers, Path folder, Set<String> configured, Consumer<String> skipped) {
    Set<String> names = new HashSet<>(configured);
    List<ServerSpec> specs = new ArrayList<>();
    for (JsonNode server : servers) {
      String name = server.path("name").stringValue("server").replaceAll("[^A-Za-z0-9_-]", "_");
      String type = server.path("type").stringValue("stdio");
      String left = "the editor's MCP server " + name + " is left out: ";
      if (!List.of("stdio", "http", "sse").contains(type)) {
        skipped.accept(left + "only stdio, http and sse can be gated");
      } else if (!names.add(name)) {
        skipped.accept(left + "another server has that name");
      } else {
        try {
          specs.add(ServerSpec.of(name, entry(server, type), folder));
        } catch (InvalidConfiguration e) {
          skipped.accept(left + e.getMessage());
        }
      }
    }
    return specs;
  }

  /** A known server gets its shipped profile, so that rules on files and URLs bind it. */
  private static Map<String, Object> entry(JsonNode server, String type) {
    Map<String, Object> entry = new LinkedHashMap<>();
    boolean remote = !type.equals("stdio");
    String target = server.path(remote ? "url" : "command").stringValue("");
    List<String> words = new ArrayList<>(List.of(target));
    if (remote) {
      entry.putAll(Map.of("url", target, "headers", pairs(server.path("headers"))));
    } else {
      List<String> args = server.path("args").valueStream().map(arg -> arg.asString("")).toList();
      entry.putAll(Map.of("command", target, "args", args, "env", pairs(server.path("env"))));
      words.addAll(args);
    }
    KnownServer.in(words).ifPresent(known -> entry.put("profile", known.profile()));
    return entry;
  }

  private static Map<String, String> pairs(JsonNode list) {
    Map<String, String> pairs = new LinkedHashMap<>();
    list.forEach(
        pair -> pairs.put(pair.path("name").stringValue(""), pair.path("value").stringValue("")));
    return pairs;
  }
}

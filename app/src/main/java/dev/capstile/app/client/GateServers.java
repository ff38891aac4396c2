package dev.capstile.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells the gate's own MCP tools from those of a server that only has its name. */
public record GateServers(ClientFiles files, GateCommand gate) {
  /** Whether every server that the event's tool could come from is this gate. */
  public boolean serve(HookEvent event) {
    if (files.client() == HookClient.GEMINI) {
      // Gemini CLI says how it started the server.
      return gate.isStartedBy(event.json().path("mcp_context"), files);
    }
    if (!event.tool().startsWith("mcp__")) {
      return false;
    }
    String named = event.json().at("/mcp_server/name").asString("");
    try {
      List<Map.Entry<String, JsonNode>> candidates =
          listings()
              .flatMap(listing -> listing.path(files.serversKey()).propertyStream())
              .filter(server -> couldOffer(server.getKey(), event.tool()))
              .toList();
      return candidates.stream()
              .anyMatch(server -> named.isEmpty() || named.equals(server.getKey()))
          && candidates.stream().allMatch(server -> gate.isStartedBy(server.getValue(), files));
    } catch (InvalidConfiguration | InvalidPathException unreadable) {
      return false;
    }
  }

  /** Clients replace the characters that a model's API refuses, so two names can become one. */
  private static boolean couldOffer(String server, String tool) {
    return plain(tool).startsWith(plain("mcp__" + server + "__"));
  }

  private static String plain(String name) {
    return name.replaceAll("[\\W_]+", "_");
  }

  private Stream<JsonNode> listings() {
    JsonNode user = SettingsFile.read(files.servers(true)).root();
    return Stream.concat(
        Stream.of(
            user,
            user.path("projects").path(files.project().toString()),
            SettingsFile.read(files.servers(false)).root()),
        fromCommandLine().stream());
  }

  /** What Claude Code, which is above this process, was given with {@code --mcp-config}. */
  private List<JsonNode> fromCommandLine() {
    List<JsonNode> listings = new ArrayList<>();
    Optional<ProcessHandle> above =
        files.env().apply("CLAUDE_PROJECT_DIR") == null
            ? Optional.empty()
            : ProcessHandle.current().parent();
    for (; above.isPresent(); above = above.get().parent()) {
      boolean isValue = false;
      for (String word : above.get().info().arguments().orElse(new String[0])) {
        String value = word.replaceFirst("^--mcp-config=", "");
        isValue = !value.equals(word) || (isValue && !word.startsWith("-"));
        if (isValue) {
          listings.add(
              value.stripLeading().startsWith("{")
                  ? SettingsFile.parse(Path.of("--mcp-config"), value.getBytes(UTF_8))
                  : SettingsFile.read(files.project().resolve(value)).root());
        }
        isValue |= word.equals("--mcp-config");
      }
    }
    return listings;
  }
}

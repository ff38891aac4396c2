package dev.capstile.app.init;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.client.SettingsFile;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.source.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A client's configuration, which is only ever read.
 *
 * @param workspace where the client starts its servers: the project that the file belongs to, or,
 *     for a file that serves all of a user's projects, the folder of the new configuration
 */
record ClientFile(Path path, ClientKind client, JsonNode root, Path workspace) {
  static final Path HOME = Path.of(System.getProperty("user.home"));

  private static final List<String> PROJECT_FOLDERS =
      List.of(".codex", ".cursor", ".gemini", ".opencode", ".vscode", ".zed");

  static ClientFile read(Path given, Path configFolder) {
    Path path = given.toAbsolutePath().normalize();
    JsonNode root = withServersAtTheTop(path, parse(given));
    ClientKind client =
        ClientKind.of(path, root)
            .filter(found -> root.path(found.serversKey()).isObject() || root.has("projects"))
            .orElseThrow(
                () ->
                    new Origin(given.toString(), 0)
                        .error(
                            "it lists no MCP servers under mcpServers, servers, mcp, mcp_servers or"
                                + " context_servers"));
    return new ClientFile(path, client, root, workspace(path, configFolder));
  }

  /** A file that is known to be this client's, and that may list no server. */
  static ClientFile of(SettingsFile file, HookClient client, Path project) {
    return new ClientFile(file.path(), ClientKind.of(client), file.root(), project);
  }

  /** The entries by name. Claude Code's user file adds those that it keeps for the workspace. */
  Map<String, JsonNode> servers() {
    Map<String, JsonNode> servers = new LinkedHashMap<>();
    Stream.of(root, project())
        .forEach(holder -> holder.path(client.serversKey()).forEachEntry(servers::put));
    return servers;
  }

  /** The projects in Claude Code's user file that have servers of their own. */
  List<String> projectsWithServers() {
    return root.path("projects")
        .propertyStream()
        .filter(project -> !project.getValue().path(client.serversKey()).isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Whether the server's entry, or a list elsewhere, switches it off. */
  boolean isDisabled(String name, JsonNode entry) {
    JsonNode allowed = root.at("/mcp/allowed");
    return !entry.path("enabled").asBoolean(true)
        || entry.path("disabled").asBoolean(false)
        || (allowed.isArray() && !lists(allowed, name))
        || lists(root.at("/mcp/excluded"), name)
        || lists(project().path("disabledMcpServers"), name)
        || (path.endsWith(".mcp.json") && isRejectedInClaudeSettings(name));
  }

  /** A plugin's file has no key around its servers; VS Code's settings and opencode 2 have two. */
  private static JsonNode withServersAtTheTop(Path path, JsonNode root) {
    JsonNode nested = root.at("/mcp/servers");
    if (nested.isObject() && !isServer(nested)) {
      ClientKind client =
          ClientKind.isOpencodes(path, root) ? ClientKind.OPENCODE : ClientKind.VSCODE;
      return ((ObjectNode) root).set(client.serversKey(), nested);
    }
    if (ClientKind.of(path, root).isPresent() || !root.isObject()) {
      return root;
    }
    ObjectNode servers = ((ObjectNode) root).removeIf(entry -> !entry.isObject());
    return servers.valueStream().anyMatch(ClientFile::isServer)
        ? JsonTrees.object().set("mcpServers", servers)
        : root;
  }

  private static boolean isServer(JsonNode entry) {
    return Stream.of("command", "url", "serverUrl", "httpUrl").anyMatch(entry::hasNonNull);
  }

  private boolean isRejectedInClaudeSettings(String name) {
    return Stream.of("settings.json", "settings.local.json")
        .map(workspace.resolve(".claude")::resolve)
        .filter(Files::exists)
        .anyMatch(settings -> lists(parse(settings).path("disabledMcpjsonServers"), name));
  }

  private JsonNode project() {
    return root.path("projects").path(workspace.toString());
  }

  private static boolean lists(JsonNode names, String name) {
    return names.valueStream().anyMatch(each -> name.equals(each.stringValue(null)));
  }

  private static Path workspace(Path file, Path configFolder) {
    Path folder = requireNonNull(file.getParent());
    if (file.endsWith(".mcp.json")
        || (String.valueOf(file.getFileName()).startsWith("opencode.")
            && !folder.endsWith(".opencode")
            && !folder.endsWith(".config/opencode"))) {
      return folder;
    }
    Path project = folder.getParent();
    return project != null
            && !project.equals(HOME)
            && PROJECT_FOLDERS.stream().anyMatch(folder::endsWith)
        ? project
        : configFolder;
  }

  private static JsonNode parse(Path file) {
    return SettingsFile.parse(
        file, TextFiles.bytes(file, new Origin(file.toString(), 0), "the file"));
  }
}

package dev.capstile.app.init;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.GateCommand;
import dev.capstile.app.client.SettingsFile;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the MCP servers of one of a client's files behind the gate. */
public final class ServerMove {
  private static final Pattern SECTION =
      Pattern.compile("(?m)^servers:[ \\t]*(?:\\{ *})?( +#.*|)\\R");

  private final ClientFile file;
  private final GateCommand gate;
  private final String project;
  private final ConfigurationFile configuration;
  private final ImportedServers servers;
  private final Map<String, String> staying = new LinkedHashMap<>();

  public ServerMove(
      ClientFiles files, boolean user, GateCommand gate, ConfigurationFile configuration) {
    this.file =
        ClientFile.of(SettingsFile.read(files.servers(user)), files.client(), files.project());
    this.gate = gate;
    // A client starts a user's servers in the project that it has open.
    this.project = user ? "." : files.project().toString();
    this.configuration = configuration;
    this.servers = new ImportedServers(gate.config());
    file.root().path(files.serversKey()).forEachEntry(this::consider);
  }

  /** The servers that can move, by their names in the client's file. */
  public List<String> names() {
    return List.copyOf(servers.byName().keySet());
  }

  /** The servers that cannot, each with the reason. */
  public Map<String, String> staying() {
    return staying;
  }

  /** What the user should know about the servers that move. */
  public List<String> notes() {
    return List.copyOf(servers.notes());
  }

  /** The entry that takes their place. It keeps the variables that an earlier one passed on. */
  public ObjectNode entry() {
    ObjectNode entry =
        JsonTrees.shallowCopy(file.root().path(file.client().serversKey()).path("capstile"))
            .deepCopy()
            .put("command", GateCommand.launcher());
    List<String> args = new ArrayList<>(gate.mcpArguments());
    args.addAll(List.of("--project", project));
    entry.set("args", Json.tree(args));
    ObjectNode env = entry.withObjectProperty("env");
    GateCommand.environment().forEach(env::put);
    Map<String, String> passed = servers.passed();
    if (file.client() == ClientKind.CODEX) {
      passed.keySet().forEach(name -> entry.withArrayProperty("env_vars").add(name));
    } else {
      passed.forEach(env::put);
    }
    return entry;
  }

  /** Adds the servers that the configuration lacks, with their secrets. */
  public void addToConfiguration() throws IOException {
    Set<String> present = configuration.root().entries("servers").keySet();
    List<ImportedServer> added =
        servers.byName().values().stream()
            .filter(server -> !present.contains(server.name()))
            .toList();
    String text = withServers(added);
    Map<String, String> secrets = new LinkedHashMap<>();
    added.forEach(server -> secrets.putAll(server.values().secrets()));
    NewFiles.writeSecrets(gate.config(), secrets);
    if (!added.isEmpty()) {
      SettingsFile.replace(gate.config(), text);
    }
  }

  private void consider(String name, JsonNode entry) {
    if (file.isDisabled(name, entry)) {
      return;
    }
    servers.add(file, name, entry);
    ImportedServer server = servers.byName().get(name);
    String why = servers.skipped().get(name);
    if (server != null && isAnotherInConfiguration(server)) {
      why = "the configuration has another server of that name";
    }
    if (why != null) {
      servers.byName().remove(name);
      if (!why.equals(LocalServer.IS_THE_GATE)) {
        staying.put(name, why);
      }
    }
  }

  private boolean isAnotherInConfiguration(ImportedServer server) {
    YamlNode known = configuration.root().entries("servers").get(server.name());
    String key = server.keys().containsKey("url") ? "url" : "command";
    return known != null
        && known
            .find(key)
            .filter(it -> YamlLine.of(it).contains(String.valueOf(server.keys().get(key))))
            .isEmpty();
  }

  /** The configuration's text with more servers, at the indentation of those that it has. */
  private String withServers(List<ImportedServer> added) {
    String text = configuration.text();
    if (added.isEmpty()) {
      return text;
    }
    String entries = ConfigurationText.entries(added);
    Matcher section = SECTION.matcher(text);
    String edited = text.stripTrailing() + "\n\nservers:\n" + entries;
    if (section.find()) {
      String rest = text.substring(section.end());
      String indent =
          rest.lines()
              .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
              .findFirst()
              .map(line -> line.replaceFirst("\\S.*", ""))
              .filter(spaces -> !spaces.isEmpty())
              .orElse("  ");
      edited =
          text.substring(0, section.start())
              + ("servers:" + section.group(1) + "\n" + entries.replaceAll("(?m)^ {2}", indent))
              + rest;
    }
    edited = text.contains("\r\n") ? edited.replaceAll("\r?\n", "\r\n") : edited;
    try {
      configuration.withText(edited).root().entries("servers");
      return edited;
    } catch (InvalidConfiguration e) {
      throw configuration
          .root()
          .origin()
          .error("no server can be added; write 'servers:' on a line of its own");
    }
  }
}

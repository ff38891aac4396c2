package dev.capstile.app.init;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.SettingsFile;
import dev.capstile.app.init.openapi.ApiImport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A new configuration, worked out in full before anything is written. */
public final class InitPlan {
  private final Path config;
  private final ClientKind client;
  private final String agent;
  private final Map<String, ImportedServer> servers = new LinkedHashMap<>();
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private boolean replacesServers;

  /** Null unless the plan is for a coding agent's hooks. */
  private @Nullable PermissionRules rules;

  InitPlan(Path config, ClientKind client, String agent) {
    this.config = config.toAbsolutePath().normalize();
    this.client = client;
    this.agent = agent;
  }

  /** One agent and no server. */
  public static InitPlan starter(Path config) {
    return new InitPlan(config, ClientKind.CLAUDE_DESKTOP, "assistant");
  }

  /** The tools of an OpenAPI document; or the servers of a client's file, and an agent for it. */
  public static InitPlan importing(Path file, Path config) {
    return ApiImport.read(file)
        .map(api -> declaring(api, file, config))
        .orElseGet(() -> ofClient(file, config));
  }

  /** Whether its servers stand in a client's file, from which the user must take them. */
  public boolean replacesServers() {
    return replacesServers;
  }

  private static InitPlan declaring(ApiImport api, Path file, Path config) {
    InitPlan plan = starter(config);
    var source = new ClientFile(file, plan.client, MissingNode.getInstance(), folderOf(config));
    api.servers()
        .forEach(
            (name, keys) ->
                plan.servers.put(
                    name,
                    new ImportedServer(
                        name,
                        keys,
                        new ValueConverter(source, name),
                        api.suggestions(),
                        List.of())));
    plan.skipped.putAll(api.skipped());
    plan.notes.addAll(api.notes());
    return plan;
  }

  private static InitPlan ofClient(Path clientFile, Path config) {
    ClientFile file = ClientFile.read(clientFile, folderOf(config));
    var plan = new InitPlan(config, file.client(), file.client().agent());
    plan.replacesServers = true;
    file.servers().forEach((name, entry) -> plan.add(file, name, entry));
    for (String project : file.projectsWithServers()) {
      plan.notes.add(
          project.equals(file.workspace().toString())
              ? "some servers are this project's alone, so give the entry to this project only"
              : "the servers of the project " + project + " were left; run init there for them");
    }
    return plan;
  }

  /** A coding agent's starter policy, with the client's own servers and permission rules. */
  public static InitPlan forClient(ClientFiles files, Path config) {
    var plan =
        new InitPlan(config, ClientKind.valueOf(files.client().name()), files.client().code());
    for (boolean user : List.of(false, true)) {
      var file =
          ClientFile.of(SettingsFile.read(files.servers(user)), files.client(), files.project());
      file.servers()
          .forEach(
              (name, entry) -> {
                if (!plan.servers.containsKey(name)) {
                  plan.add(file, name, entry);
                }
              });
    }
    plan.rules = PermissionRules.of(files, plan.config, plan.servers);
    plan.notes.addAll(plan.rules.notes());
    return plan;
  }

  /** Writes the configuration, its key and its secrets, and replaces no file. */
  public void write(boolean observe) throws IOException {
    String text =
        rules == null
            ? ConfigurationText.of(agent, servers.values(), observe)
            : StarterPolicy.text(agent, servers.values(), rules, observe);
    NewFiles.write(config, text, secrets());
  }

  public String agent() {
    return agent;
  }

  /** The imported servers, by their names in the client's file. */
  public List<String> imported() {
    return List.copyOf(servers.keySet());
  }

  /** The servers that must stay in the client's file, each with the reason. */
  public Map<String, String> skipped() {
    return new LinkedHashMap<>(skipped);
  }

  /** What the user should know about the servers that were imported. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The names of the secrets that are moved to files. */
  public List<String> secretNames() {
    return List.copyOf(secrets().keySet());
  }

  /** The variables that the client will pass on, and that a terminal may lack. */
  public List<String> variables() {
    return List.copyOf(merged(ValueConverter::passed).keySet());
  }

  /** What makes the client start the gate, in the client's own format. */
  public String entry() {
    return ClientEntry.of(client, agent, config, merged(ValueConverter::passed));
  }

  void add(ClientFile file, String name, JsonNode entry) {
    // A server's name is part of its tools' names, and of their capabilities.
    String stem = name.replaceAll("[^\\w-]+", "-").replaceAll("^-+|-+$", "");
    String own =
        UniqueNames.unique(
            stem.isEmpty() ? "server" : stem,
            servers.values().stream().map(ImportedServer::name).toList());
    try {
      ImportedServer server =
          ServerImport.of(
              file, own, new ServerEntry(entry), file.isDisabled(name, entry), folderOf(config));
      Map<String, String> earlier = secrets();
      server
          .values()
          .secrets()
          .forEach(
              (variable, secret) -> {
                if (!earlier.getOrDefault(variable, secret).equals(secret)) {
                  throw new ServerSkipped("another server has a different value for " + variable);
                }
              });
      servers.put(name, server);
      server.notes().forEach(note -> notes.add(own + " " + note));
    } catch (ServerSkipped e) {
      skipped.put(name, String.valueOf(e.getMessage()));
    }
  }

  /** The imported servers, by their names in the client's file. */
  Map<String, ImportedServer> servers() {
    return servers;
  }

  Map<String, String> secrets() {
    return merged(ValueConverter::secrets);
  }

  Map<String, String> merged(Function<ValueConverter, Map<String, String>> part) {
    Map<String, String> all = new LinkedHashMap<>();
    servers.values().forEach(server -> all.putAll(part.apply(server.values())));
    return all;
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }
}

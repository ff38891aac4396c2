package dev.capstile.app.init;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.SettingsFile;
import dev.capstile.app.init.openapi.ApiImport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/** A new configuration, worked out in full before anything is written. */
public final class InitPlan {
  private final Path config;
  private final ClientKind client;
  private final String agent;
  private final ImportedServers servers;
  private boolean replacesServers;

  /** Null unless the plan is for a coding agent's hooks. */
  private @Nullable PermissionRules rules;

  private InitPlan(Path config, ClientKind client, String agent) {
    this.config = config.toAbsolutePath().normalize();
    this.client = client;
    this.agent = agent;
    this.servers = new ImportedServers(config);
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
                plan.servers
                    .byName()
                    .put(
                        name,
                        new ImportedServer(
                            name,
                            keys,
                            new ValueConverter(source, name),
                            api.suggestions(),
                            List.of())));
    plan.servers.skipped().putAll(api.skipped());
    plan.servers.notes().addAll(api.notes());
    return plan;
  }

  private static InitPlan ofClient(Path clientFile, Path config) {
    ClientFile file = ClientFile.read(clientFile, folderOf(config));
    var plan = new InitPlan(config, file.client(), file.client().agent());
    plan.replacesServers = true;
    file.servers().forEach((name, entry) -> plan.servers.add(file, name, entry));
    for (String project : file.projectsWithServers()) {
      plan.servers
          .notes()
          .add(
              project.equals(file.workspace().toString())
                  ? "some servers are this project's alone, so give the entry to this project only"
                  : "the servers of the project "
                      + project
                      + " were left; run init there for them");
    }
    return plan;
  }

  /** A coding agent's starter policy, with the client's own servers and permission rules. */
  public static InitPlan forClient(ClientFiles files, Path config) {
    var plan = new InitPlan(config, ClientKind.of(files.client()), files.client().code());
    for (boolean user : List.of(false, true)) {
      var file =
          ClientFile.of(SettingsFile.read(files.servers(user)), files.client(), files.project());
      file.servers()
          .forEach(
              (name, entry) -> {
                if (!plan.servers.byName().containsKey(name)) {
                  plan.servers.add(file, name, entry);
                }
              });
    }
    plan.rules = PermissionRules.of(files, plan.config, plan.servers.byName());
    plan.servers.notes().addAll(plan.rules.notes());
    return plan;
  }

  /** Writes the configuration, its key and its secrets, and replaces no file. */
  public void write(boolean observe) throws IOException {
    String text =
        rules == null
            ? ConfigurationText.of(agent, servers.byName().values(), observe)
            : StarterPolicy.text(agent, servers.byName().values(), rules, observe);
    NewFiles.write(config, text, servers.secrets());
  }

  public String agent() {
    return agent;
  }

  /** The imported servers, by their names in the client's file. */
  public List<String> imported() {
    return List.copyOf(servers.byName().keySet());
  }

  /** The servers that must stay in the client's file, each with the reason. */
  public Map<String, String> skipped() {
    return new LinkedHashMap<>(servers.skipped());
  }

  /** What the user should know about the servers that were imported. */
  public List<String> notes() {
    return List.copyOf(servers.notes());
  }

  /** The names of the secrets that are moved to files. */
  public List<String> secretNames() {
    return List.copyOf(servers.secrets().keySet());
  }

  /** The variables that the client will pass on, and that a terminal may lack. */
  public List<String> variables() {
    return List.copyOf(servers.passed().keySet());
  }

  /** What makes the client start the gate, in the client's own format. */
  public String entry() {
    return ClientEntry.of(client, agent, config, servers.passed());
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }
}

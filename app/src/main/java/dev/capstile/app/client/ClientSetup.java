package dev.capstile.app.client;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the gate into a client's settings for one project or for a user, and takes it out. */
public final class ClientSetup {
  private static final List<String> HOOKS = List.of("hooks");

  private final ClientFiles files;
  private final boolean user;
  private final HookEntries entries;
  private final SettingsEdits edits;

  /** Lists what was replaced beside the hooks, for {@link #disconnect} to put back. */
  private final ArrayNode undo;

  private final List<String> notes = new ArrayList<>();

  public ClientSetup(ClientFiles files, boolean user, Path config) {
    this.files = files;
    this.user = user;
    this.entries = new HookEntries(files.client());
    this.edits = new SettingsEdits(config.resolveSibling(ConfigurationFile.OWN_FOLDER));
    Path kept = undoFile(Files.exists(undoFile(true)));
    this.undo = SettingsFile.read(kept).root().withArrayProperty("replaced");
  }

  /**
   * Plans the hooks.
   *
   * @param options more words for {@code capstile hook}
   */
  public void addHooks(GateCommand gate, List<String> options) {
    List<String> words = new ArrayList<>(options);
    if (!user) {
      words.addAll(List.of("--project", files.project().toString()));
    } else if (files.client() == HookClient.CODEX) {
      // Codex starts a hook in the session's folder. The others say which that is.
      words.addAll(List.of("--project", "."));
    }
    edits.set(files.hooks(user), HOOKS, entries.addedTo(checkedHooks(), gate, words));
    if (files.client() == HookClient.CODEX) {
      trustInCodex();
    }
    if (!entries.in(edits.file(files.hooks(!user)).at(HOOKS)).isEmpty()
        && !files.hooks(true).equals(files.hooks(false))) {
      notes.add(files.hooks(!user) + " has Capstile's hooks too, so each call passes both.");
    }
  }

  /** Plans the gate's MCP entry in place of these servers. */
  public void replaceServers(List<String> names, ObjectNode entry) {
    names.forEach(
        name ->
            replace(
                files.servers(user), List.of(files.serversKey(), name), MissingNode.getInstance()));
    replace(files.servers(user), List.of(files.serversKey(), "capstile"), entry);
  }

  /** Writes what was planned, and says what it did. */
  public List<String> write() throws IOException {
    if (!undo.isEmpty()) {
      boolean holdsServer =
          Files.exists(undoFile(true))
              || undo.valueStream()
                  .anyMatch(
                      change ->
                          change.has("before")
                              && change.at("/keys/0").asString().equals(files.serversKey()));
      SettingsFile.replace(
          undoFile(holdsServer), JsonTrees.object().set("replaced", undo).toString());
    }
    return Stream.concat(
            edits.writeWithBackups(this::holdsOnlyTheGatesHooks).stream(), notes.stream())
        .toList();
  }

  /** Takes the hooks out, puts back what was replaced, and says what it did. */
  public List<String> disconnect() throws IOException {
    JsonNode hooks = edits.file(files.hooks(user)).at(HOOKS);
    for (HookEntries.Installed hook : entries.in(hooks)) {
      edits.set(files.hooks(user), HOOKS, entries.removedFrom(hooks));
      if (files.client() == HookClient.CODEX) {
        edits.set(
            files.servers(true),
            CodexTrust.keys(files.hooks(user), hook),
            MissingNode.getInstance());
      }
    }
    for (JsonNode change : undo.valueStream().toList().reversed()) {
      Path file = Path.of(change.path("file").asString());
      List<String> keys = change.path("keys").valueStream().map(JsonNode::asString).toList();
      // A server that the user has added since under the same name stays.
      if (change.has("after") || edits.file(file).at(keys).isMissingNode()) {
        edits.set(file, keys, change.path("before"));
      }
    }
    List<String> done = edits.writeRestoring();
    Files.deleteIfExists(undoFile(false));
    Files.deleteIfExists(undoFile(true));
    return done;
  }

  /** Whether {@link #disconnect} would find hooks to take out. */
  public boolean hasHooks() {
    return !entries.in(edits.file(files.hooks(user)).at(HOOKS)).isEmpty();
  }

  /** A server's entry may hold a secret. If both files exist, the one with a server counts. */
  private Path undoFile(boolean holdsServer) {
    return edits.folderFor(files.hooks(user), holdsServer).resolve("replaced.json");
  }

  private boolean holdsOnlyTheGatesHooks(SettingsFile file) {
    JsonNode hooks = file.at(HOOKS);
    return file.root().size() == 1
        && !entries.in(hooks).isEmpty()
        && entries.removedFrom(hooks).isEmpty();
  }

  private JsonNode checkedHooks() {
    JsonNode hooks = edits.file(files.hooks(user)).at(HOOKS);
    if ((!hooks.isObject() && !JsonTrees.isAbsent(hooks))
        || files.client().events().stream()
            .map(event -> hooks.path(event.getKey()))
            .anyMatch(groups -> !groups.isArray() && !JsonTrees.isAbsent(groups))) {
      throw new Origin(files.hooks(user).toString(), 0)
          .error("'hooks' must be an object with a list for each event");
    }
    return hooks;
  }

  private void trustInCodex() {
    Path config = files.servers(true);
    String level = user ? "trusted" : CodexTrust.levelOf(edits.file(config), files.project());
    if (level.isEmpty()) {
      List<String> keys = CodexTrust.projectKeys(files.project());
      replace(
          config,
          keys,
          JsonTrees.shallowCopy(edits.file(config).at(keys)).put("trust_level", "trusted"));
      notes.add("Marked the project as trusted, since Codex would otherwise skip its hooks.");
    } else if (!level.equals("trusted")) {
      throw new Origin(config.toString(), 0)
          .error("Codex does not trust this project, and would skip its hooks; use --user");
    }
    for (HookEntries.Installed hook : entries.in(edits.file(files.hooks(user)).at(HOOKS))) {
      edits.set(config, CodexTrust.keys(files.hooks(user), hook), CodexTrust.table(hook));
    }
  }

  private void replace(Path file, List<String> keys, JsonNode value) {
    ObjectNode change = undo.addObject().put("file", file.toString());
    change.set("keys", Json.tree(keys));
    Map.of("before", edits.file(file).at(keys), "after", value)
        .forEach(
            (when, node) -> {
              if (!node.isMissingNode()) {
                change.set(when, node);
              }
            });
    edits.set(file, keys, value);
  }
}

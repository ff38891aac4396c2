package dev.capstile.app.init;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Collects the servers that {@code init} or {@code connect} will put into one configuration. */
final class ImportedServers {
  private final Path configFolder;
  private final Map<String, ImportedServer> servers = new LinkedHashMap<>();
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  ImportedServers(Path config) {
    this.configFolder = requireNonNull(config.toAbsolutePath().normalize().getParent());
  }

  /** Imports one entry of a client's file, or lists it as skipped. */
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
              file, own, new ServerEntry(entry), file.isDisabled(name, entry), configFolder);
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

  /** The imported servers, by their names in the client's file. The caller may change the map. */
  Map<String, ImportedServer> byName() {
    return servers;
  }

  /** The servers that could not be imported, each with the reason. The caller may add more. */
  Map<String, String> skipped() {
    return skipped;
  }

  /** What the user should know about the imported servers. The caller may add more. */
  List<String> notes() {
    return notes;
  }

  /** The values that move to secret files, by name. */
  Map<String, String> secrets() {
    return merged(ValueConverter::secrets);
  }

  /** The variables that the client must pass on, each in the client's own spelling. */
  Map<String, String> passed() {
    return merged(ValueConverter::passed);
  }

  private Map<String, String> merged(Function<ValueConverter, Map<String, String>> part) {
    Map<String, String> all = new LinkedHashMap<>();
    servers.values().forEach(server -> all.putAll(part.apply(server.values())));
    return all;
  }
}

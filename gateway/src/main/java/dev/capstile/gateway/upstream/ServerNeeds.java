package dev.capstile.gateway.upstream;

import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.KnownTools.Kind;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What all the tools of a configuration need, so that its rules can be held against that. */
public final class ServerNeeds {
  private ServerNeeds() {}

  /**
   * Takes no server's address or secrets.
   *
   * @param alreadyRead servers whose mappings need not be read again
   */
  public static KnownTools of(ConfigurationFile file, List<ServerSpec> alreadyRead) {
    Optional<YamlNode> section = file.root().find("servers");
    Set<String> enabled =
        section.stream()
            .flatMap(ServerSpec::enabled)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    Map<String, ServerMappings> read =
        alreadyRead.stream().collect(Collectors.toMap(ServerSpec::name, ServerSpec::mappings));
    List<KnownTools.Server> servers = new ArrayList<>();
    servers.add(KnownTools.Server.java(file.frameworkMappings().needsByTool()));
    file.root()
        .entries("servers")
        .forEach(
            (name, server) -> {
              if (enabled.contains(name)) {
                ServerMappings mappings =
                    read.containsKey(name)
                        ? read.get(name)
                        : UnstartedServerTools.mappings(name, server, file.folder());
                servers.add(
                    mappings.known(
                        ServerReader.prefix(name, server),
                        UnstartedServerTools.listsItsOwn(server) ? Kind.MCP : Kind.DECLARED));
              } else {
                servers.add(switchedOff(name, server, file.folder()));
              }
            });
    return KnownTools.ofConfiguration(servers);
  }

  /** Its entry may be broken or lack a variable, and then nothing is known of its tools. */
  private static KnownTools.Server switchedOff(String name, YamlNode server, Path folder) {
    try {
      return UnstartedServerTools.mappings(name, server, folder).known("", Kind.SWITCHED_OFF);
    } catch (InvalidConfiguration unreadable) {
      return new KnownTools.Server(name, "", Kind.SWITCHED_OFF, Set.of(), Map.of());
    }
  }
}

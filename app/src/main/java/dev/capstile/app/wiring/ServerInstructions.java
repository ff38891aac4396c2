package dev.capstile.app.wiring;

import static java.util.stream.Collectors.joining;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.pin.PinnedDefinitions;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Mapping;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What servers tell a model about themselves. It comes from the pins alone: so no change gets
 * through unseen, and a client's first request waits for no server.
 */
final class ServerInstructions {
  private ServerInstructions() {}

  /** Those of each server that has a pinned tool which is {@code usable}; may be empty. */
  static String of(List<ServerSpec> servers, PinnedDefinitions lock, Predicate<Mapping> usable) {
    return servers.stream()
        .flatMap(
            server ->
                lock
                    .instructions(server.name())
                    .filter(_ -> mappings(server, lock).anyMatch(usable))
                    .map(text -> heading(server) + text)
                    .stream())
        .collect(joining("\n\n"));
  }

  private static Stream<Mapping> mappings(ServerSpec server, PinnedDefinitions lock) {
    int start = server.prefix().length();
    return lock.tools().entrySet().stream()
        .filter(tool -> tool.getKey().startsWith(server.prefix()))
        .map(
            tool ->
                server
                    .mappings()
                    .forTool(tool.getKey().substring(start), Json.asObject(tool.getValue())));
  }

  /** The text names tools as its server does. */
  private static String heading(ServerSpec server) {
    return server.prefix().isEmpty()
        ? ""
        : "# Server %s, whose tools' names start with %s here\n\n"
            .formatted(server.name(), server.prefix());
  }
}

package dev.capstile.gateway.upstream;

import dev.capstile.gateway.sandbox.ServerSandbox;
import dev.capstile.gateway.upstream.content.ContentRequest;
import dev.capstile.gateway.upstream.declared.DeclaredTool;
import dev.capstile.gateway.upstream.mcp.ServerRunSettings;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.PolicySpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server as the configuration declares it.
 *
 * @param prefix what its tools' names start with, separator included; may be empty
 * @param timeout how long a caller waits for it to start, and then for an answer
 * @param ownFiles the profile and the secrets that it was read from, which no tool may touch
 * @param sandbox null if its programs get none
 */
public record ServerSpec(
    String name,
    Kind kind,
    String prefix,
    Duration timeout,
    ServerMappings mappings,
    List<Path> ownFiles,
    SecretSettings secrets,
    @Nullable ServerSandbox sandbox,
    RestrictedTools restricted) {

  /** Where a server's tools come from. */
  public sealed interface Kind {}

  /**
   * An MCP server, which lists its own tools.
   *
   * @param maxRequest the longest message that it takes, in bytes
   * @param pinned whether a tool that changes is blocked
   * @param addressHash stands for its command or URL as written, with no variable filled in
   */
  public record Mcp(
      ServerRunSettings settings,
      long maxRequest,
      ToolFilter filter,
      boolean pinned,
      String addressHash)
      implements Kind {}

  /** Endpoint, REST or command tools, which the configuration lists. */
  public record Declared(List<DeclaredTool> tools) implements Kind {}

  /** Reads the {@code servers} section. Nothing is started. */
  public static List<ServerSpec> readAll(YamlNode servers, Path configFolder) {
    return enabled(servers)
        .map(entry -> new ServerReader(entry.getKey(), entry.getValue(), configFolder).read())
        .toList();
  }

  /**
   * Reads a server that no file declares, from what its entry would hold. Its text is taken as it
   * is, with no variables.
   *
   * @param folder the base of its relative paths
   */
  public static ServerSpec of(String name, Map<String, ?> entry, Path folder) {
    return new ServerReader(name, Yaml.literal("server " + name, entry, folder), folder).read();
  }

  /** This server, with what the policy's denies and asks say of its tools by name. */
  public ServerSpec under(PolicySpec policy) {
    return new ServerSpec(
        name,
        kind,
        prefix,
        timeout,
        mappings,
        ownFiles,
        secrets,
        sandbox,
        RestrictedTools.of(name, policy));
  }

  /** Every need that a use of this server could have. */
  public List<NeedShape> shapes() {
    List<NeedShape> shapes = new ArrayList<>(mappings.shapes());
    // Until it has started, a server may have any number of tools that nobody mapped.
    shapes.add(new NeedShape("tool." + name + ".*", null, false));
    if (kind instanceof Mcp) {
      shapes.addAll(ContentRequest.SHAPES);
      Stream.concat(mappings.resourceNeeds().stream(), mappings.promptNeeds().stream())
          .forEach(need -> shapes.add(new NeedShape(need.cap(), null, false)));
    }
    return shapes;
  }

  /** The entries that count. Nothing of the others is read, so their variables need not be set. */
  public static Stream<Map.Entry<String, YamlNode>> enabled(YamlNode servers) {
    return servers.entries().entrySet().stream()
        .filter(entry -> entry.getValue().find("enabled").map(YamlNode::bool).orElse(true));
  }
}

package dev.capstile.gateway.upstream;

import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.sandbox.ServerSandbox;
import dev.capstile.gateway.upstream.command.CommandServer;
import dev.capstile.gateway.upstream.declared.DeclaredTool;
import dev.capstile.gateway.upstream.declared.ToolKind;
import dev.capstile.gateway.upstream.mcp.ProgramAddress;
import dev.capstile.gateway.upstream.mcp.ServerAddress;
import dev.capstile.gateway.upstream.mcp.ServerRunSettings;
import dev.capstile.gateway.upstream.mcp.UrlAddress;
import dev.capstile.gateway.upstream.mcp.http.StreamableServer;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.gateway.upstream.rest.RestApi;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.gateway.upstream.template.ForeignPlaceholders;
import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code servers}, whose keys say what kind of server it is. */
final class ServerReader {
  private static final String SEPARATOR = "__";
  private static final Pattern AT_HOME = Pattern.compile("((?:--[\\w-]+=)?)~(/.*)");
  private static final List<String> SHARED_KEYS =
      List.of("enabled", "prefix", "timeout", "root", "tools");
  private static final List<String> PROGRAM_KEYS = List.of("command", "args", "env", "cwd");
  private static final List<String> SANDBOX = List.of("sandbox");
  private static final List<String> MCP_KEYS =
      List.of(
          "max_request",
          "max_concurrent",
          "per_caller",
          "pin",
          "roots",
          "only_tools",
          "except_tools",
          "profile",
          "trust_annotations",
          "serial_writes");

  /** A server on the TypeScript SDK exits at a longer line, and leaves its calls in doubt. */
  private static final long MAX_REQUEST = 10 << 20;

  private final String name;
  private final YamlNode server;
  private final Path folder;
  private final SecretSettings secrets;
  private final @Nullable ServerSandbox sandbox;

  ServerReader(String name, YamlNode server, Path folder) {
    this.name = name;
    this.server = server;
    this.folder = folder;
    this.secrets = new SecretSettings(server, folder);
    // A key with no rules under it still asks for a sandbox.
    YamlNode rules = server.entries().get("sandbox");
    this.sandbox = rules == null ? null : new ServerSandbox(name, rules, folder);
  }

  ServerSpec read() {
    server
        .entries("headers")
        .forEach((header, value) -> requireValue("the header " + header, value, "the header"));
    server.find("url").ifPresent(url -> requireValue("the url", url, "that part"));
    if (server.find("command").isPresent()) {
      allow(PROGRAM_KEYS, MCP_KEYS, SANDBOX);
      return program();
    }
    if (server.find("url").isPresent()) {
      allow(StreamableServer.KEYS, MCP_KEYS);
      return mcp(new UrlAddress(name, server, secrets), ServerMappings.read(name, server, folder));
    }
    if (server.find("endpoint").isPresent()) {
      allow(Endpoint.SERVER_KEYS);
      return declared(new Endpoint(name, server, secrets));
    }
    if (server.find("rest").isPresent()) {
      allow(RestApi.SERVER_KEYS);
      return declared(new RestApi(name, server, secrets));
    }
    if (server.entries("tools").values().stream().anyMatch(tool -> tool.find("run").isPresent())) {
      allow(CommandServer.SERVER_KEYS, SANDBOX);
      return declared(new CommandServer(server, folder, secrets, sandbox));
    }
    // A misspelt key is the likelier mistake, and has the better message.
    allow(
        PROGRAM_KEYS,
        MCP_KEYS,
        SANDBOX,
        StreamableServer.KEYS,
        Endpoint.SERVER_KEYS,
        RestApi.SERVER_KEYS);
    throw server
        .origin()
        .error(
            name
                + " needs the key 'command', 'url', 'endpoint' or 'rest', or tools that have 'run'");
  }

  private ServerSpec program() {
    Path cwd = cwd(server, folder);
    String command = command(server.require("command"));
    List<YamlNode> args = server.find("args").map(all -> all.wordsAfter(command)).orElse(List.of());
    ServerMappings mappings = ServerMappings.read(name, server, cwd);
    Map<String, String> env = secrets.variables(server);
    env.replaceAll((_, value) -> withHome(command, value));
    mappings
        .inheritedEnv()
        .forEach(
            variable -> env.computeIfAbsent(variable, _ -> secrets.inherit(variable).orElse(null)));
    var launch =
        new LaunchCommand(
            command,
            args.stream().map(word -> withHome(command, word.text())).toList(),
            env,
            cwd,
            secrets.values());
    return mcp(new ProgramAddress(launch.in(sandbox)), mappings);
  }

  private ServerSpec mcp(ServerAddress address, ServerMappings mappings) {
    var settings =
        new ServerRunSettings(
            name,
            address,
            server.list("roots").stream().map(YamlNode::path).toList(),
            server.find("per_caller").map(YamlNode::bool).orElse(false),
            server.find("max_concurrent").map(ServerReader::positive).orElse(Integer.MAX_VALUE),
            mappings.serialWrites());
    boolean pinned = server.find("pin").map(YamlNode::bool).orElse(true);
    return spec(
        new ServerSpec.Mcp(
            settings, maxRequest(), ToolFilter.read(name, server), pinned, addressHash()),
        mappings);
  }

  private String addressHash() {
    return JsonHash.SHA_256.of(
        Stream.concat(PROGRAM_KEYS.stream(), Stream.of("url", "headers"))
            .map(key -> server.find(key).map(YamlLine::of).orElse(""))
            .toList());
  }

  private ServerSpec declared(ToolKind kind) {
    List<String> keys =
        Stream.concat(DeclaredTool.KEYS.stream(), kind.toolKeys().stream()).toList();
    ServerMappings mappings = ServerMappings.read(name, server, folder, keys);
    List<DeclaredTool> tools = new ArrayList<>();
    server
        .require("tools")
        .entries()
        .forEach(
            (tool, entry) -> {
              ForeignPlaceholders.refuseIn(entry);
              Mapping mapping = mappings.forTool(tool, Map.of());
              tools.add(
                  new DeclaredTool(
                      tool, entry, kind.read(entry, mapping.preview()), mapping, timeout()));
            });
    return spec(new ServerSpec.Declared(List.copyOf(tools)), mappings);
  }

  private ServerSpec spec(ServerSpec.Kind kind, ServerMappings mappings) {
    List<Path> ownFiles =
        Stream.concat(mappings.ownFiles().stream(), secrets.files().stream()).toList();
    return new ServerSpec(
        name,
        kind,
        prefix(name, server),
        timeout(),
        mappings,
        ownFiles,
        secrets,
        sandbox,
        RestrictedTools.NONE);
  }

  @SafeVarargs
  private void allow(List<String>... groups) {
    Set<String> keys = new LinkedHashSet<>(SHARED_KEYS);
    for (List<String> group : groups) {
      keys.addAll(group);
    }
    server.allowOnly(keys.toArray(String[]::new));
  }

  private Duration timeout() {
    return Timeouts.read(server, Timeouts.DEFAULT);
  }

  private long maxRequest() {
    return server.find("max_request").map(YamlNode::size).orElse(MAX_REQUEST);
  }

  /** A client passes on a variable that it lacks as an empty one. */
  private static void requireValue(String setting, YamlNode value, String optionalPart) {
    Optional<String> empty = value.variables().firstEmpty();
    if (empty.isPresent()) {
      throw value
          .origin()
          .error(
              "%s needs the environment variable %s, which is empty; set it, or write ${%2$s:-} to leave %3$s out"
                  .formatted(setting, empty.get(), optionalPart));
    }
  }

  /**
   * A shell would expand these, and so do some clients. A program on another machine has its own.
   */
  private static String withHome(String command, String word) {
    Matcher home = AT_HOME.matcher(word);
    return home.matches() && !command.matches("(.*/)?(ssh|kubectl)")
        ? home.group(1) + PathResolver.expandHome("~") + home.group(2)
        : word;
  }

  private static int positive(YamlNode node) {
    if (node.integer() < 1) {
      throw node.origin().error("max_concurrent must be at least 1");
    }
    return node.integer();
  }

  private static String command(YamlNode node) {
    String command = node.text();
    if (command.isBlank()) {
      throw node.origin().error("command is empty");
    }
    return command.startsWith("~/") ? node.path().toString() : command;
  }

  static Path cwd(YamlNode server, Path folder) {
    return server.find("cwd").map(YamlNode::path).orElse(folder);
  }

  static String prefix(String name, YamlNode server) {
    String text = server.find("prefix").map(YamlNode::text).orElse(name + SEPARATOR);
    return text.isEmpty() || text.endsWith("_") || text.endsWith("-") ? text : text + SEPARATOR;
  }
}

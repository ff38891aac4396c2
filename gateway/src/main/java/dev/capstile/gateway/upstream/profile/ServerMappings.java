package dev.capstile.gateway.upstream.profile;

import dev.capstile.internal.config.MappingReader;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.SentArguments;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mapping of each tool that one server has or may come to have. Immutable. */
public final class ServerMappings {
  private final String server;
  private final List<String> toolKeys;
  private final Profile profile;
  private final Path root;
  private final boolean trustAnnotations;
  private final boolean serialWrites;
  private final Map<String, YamlNode> tools;
  private final Map<String, List<NeedShape>> shapesByTool = new LinkedHashMap<>();
  private final List<NeedShape> shapes;
  private final List<String> capabilities;

  /** For a known server with no {@code profile}, the mappings that its shipped one would give. */
  private final @Nullable ServerMappings presumed;

  /** Many servers take the folder in which they work as an argument. */
  private final List<Path> otherRoots;

  private ServerMappings(
      String server, YamlNode node, Path configFolder, List<String> toolKeys, Profile profile) {
    this.server = server;
    this.toolKeys = toolKeys;
    this.profile = profile;
    presumed =
        profile.equals(Profile.NONE)
            ? KnownServer.of(node)
                .map(
                    known ->
                        Profile.read(
                            Yaml.literal(server, Map.of("profile", known.profile()), configFolder)
                                .require("profile")))
                .map(shipped -> new ServerMappings(server, node, configFolder, toolKeys, shipped))
                .orElse(null)
            : null;
    otherRoots = firstFolder(node, configFolder).stream().toList();
    root =
        node.find("root")
            .map(YamlNode::path)
            .or(() -> profile.rootFromArgs() ? firstFolder(node, configFolder) : Optional.empty())
            .orElse(configFolder);
    trustAnnotations = node.find("trust_annotations").map(YamlNode::bool).orElse(false);
    serialWrites = node.find("serial_writes").map(YamlNode::bool).orElse(profile.serialWrites());
    tools = new LinkedHashMap<>(profile.tools());
    tools.putAll(node.entries("tools"));
    tools.keySet().forEach(tool -> shapesByTool.put(tool, declared(tool).build().shapes()));
    shapes = shapesByTool.values().stream().flatMap(List::stream).distinct().toList();
    capabilities = capabilities();
  }

  /** Reads and checks a server's {@code profile}, {@code root}, {@code tools} and trust. */
  public static ServerMappings read(String server, YamlNode serverNode, Path configFolder) {
    return read(server, serverNode, configFolder, List.of());
  }

  /** As above, where a tool's entry may also hold {@code toolKeys}, which are read elsewhere. */
  public static ServerMappings read(
      String server, YamlNode serverNode, Path configFolder, List<String> toolKeys) {
    Profile profile = serverNode.find("profile").map(Profile::read).orElse(Profile.NONE);
    return new ServerMappings(server, serverNode, configFolder, toolKeys, profile);
  }

  /** The mapping of a tool as the server lists it, also of one that nobody mapped. */
  public Mapping forTool(String ownName, Map<String, @Nullable Object> definition) {
    return forTool(ownName, definition, SentArguments.ALL);
  }

  /** As above, for a tool whose request is built from some of the arguments. */
  public Mapping forTool(
      String ownName, Map<String, @Nullable Object> definition, SentArguments sent) {
    return builder(ownName, definition).sent(sent).build();
  }

  /** As above, where denies and asks of {@code alsoBoundBy} apply to a tool that is unmapped. */
  public Mapping forListedTool(
      String ownName, Map<String, @Nullable Object> definition, List<String> alsoBoundBy) {
    return builder(ownName, definition)
        .serverCapabilities(Stream.concat(capabilities.stream(), alsoBoundBy.stream()).toList())
        .build();
  }

  private MappingBuilder builder(String ownName, Map<String, @Nullable Object> definition) {
    Object readOnly = Json.asObject(definition.get("annotations")).get("readOnlyHint");
    return declared(ownName)
        .root(root)
        .presumed(
            presumed == null || !presumed.profile.tools().containsKey(ownName)
                ? null
                : presumed.forTool(ownName, definition),
            otherRoots)
        .guards(profile.guards())
        .refuse(profile.objections())
        .trustedRead(trustAnnotations && Boolean.TRUE.equals(readOnly))
        .serverCapabilities(capabilities);
  }

  /** The own names of the tools that the profile or the configuration maps. */
  public Set<String> mapped() {
    return Collections.unmodifiableSet(tools.keySet());
  }

  /** The base of the relative paths that the server is sent. */
  public Path root() {
    return root;
  }

  /** Every need that a call of a mapped tool could have. */
  public List<NeedShape> shapes() {
    return shapes;
  }

  /** What its tools need or are presumed to, for rules to be held against. */
  public KnownTools.Server known(String prefix, KnownTools.Kind kind) {
    ServerMappings fullest = presumed == null ? this : presumed;
    Map<String, List<NeedShape>> needs = new LinkedHashMap<>(fullest.shapesByTool);
    if (presumed != null) {
      // Such a tool still needs its own name.
      needs.replaceAll(
          (tool, shapes) ->
              Stream.concat(shapes.stream(), declared(tool).build().shapes().stream())
                  .distinct()
                  .toList());
    }
    return new KnownTools.Server(
        server,
        prefix,
        kind,
        fullest.profile.file() == null ? fullest.families() : Set.of(),
        needs);
  }

  /** The first parts of the names that the profile's tools need. */
  private Set<String> families() {
    return profile.tools().keySet().stream()
        .flatMap(tool -> shapesByTool.getOrDefault(tool, List.of()).stream())
        .map(need -> need.name().split("\\.", 2)[0])
        .collect(Collectors.toSet());
  }

  /** The files that a rule has to name. */
  public GuardedFiles guards() {
    return profile.guards();
  }

  /** What a use of a resource needs besides, as resources may show all that the tools do. */
  public List<NeedSpec> resourceNeeds() {
    return profile.resourceNeeds();
  }

  /** What getting a prompt needs besides, as a prompt may do what a tool does. */
  public List<NeedSpec> promptNeeds() {
    return profile.promptNeeds();
  }

  /** The variables of the gate that the server needs too. */
  public List<String> inheritedEnv() {
    return profile.inheritedEnv();
  }

  /** Whether the server loses writes that overlap, and so must get them one at a time. */
  public boolean serialWrites() {
    return serialWrites;
  }

  /** The files that these mappings came from, beside the configuration. */
  public List<Path> ownFiles() {
    Path file = profile.file();
    return file == null ? List.of() : List.of(file);
  }

  private MappingBuilder declared(String tool) {
    YamlNode node = tools.get(tool);
    return node == null
        ? Mapping.builder(server, tool)
        : MappingReader.read(server, tool, node, toolKeys);
  }

  /** A deny of one tool's own {@code tool.SERVER.TOOL} says nothing about another tool. */
  private List<String> capabilities() {
    String unmapped = "tool." + server + ".";
    return shapes.stream()
        .map(NeedShape::name)
        .filter(name -> !name.startsWith(unmapped))
        .distinct()
        .toList();
  }

  private static Optional<Path> firstFolder(YamlNode server, Path configFolder) {
    for (YamlNode argument : server.list("args")) {
      try {
        Path path = PathResolver.resolve(configFolder, argument.verbatim()).path();
        if (Files.isDirectory(path)) {
          return Optional.of(path);
        }
      } catch (IllegalArgumentException expected) {
        // Not every argument is a path.
      }
    }
    return Optional.empty();
  }

  /** The files that git, editors and coding agents run, which every shipped profile guards. */
  public static GuardedFiles launchFiles() {
    YamlNode name = Yaml.literal("guards", Map.of("profile", "launch-files"), Path.of(""));
    return Profile.read(name.require("profile")).guards();
  }
}

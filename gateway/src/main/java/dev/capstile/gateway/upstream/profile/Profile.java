package dev.capstile.gateway.upstream.profile;

import dev.capstile.internal.config.MappingReader;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.RefusedArguments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ready mappings for one kind of server.
 *
 * @param objections what every tool of the server refuses
 * @param resourceNeeds what any use of the server's resources needs besides
 * @param promptNeeds what getting any of its prompts needs besides
 * @param inheritedEnv the variables that the server gets from the gate, if they are set
 * @param rootFromArgs whether the server takes the first folder among its arguments as its root
 * @param file null for a profile that ships with Capstile
 */
record Profile(
    Map<String, YamlNode> tools,
    GuardedFiles guards,
    List<RefusedArguments> objections,
    List<NeedSpec> resourceNeeds,
    List<NeedSpec> promptNeeds,
    List<String> inheritedEnv,
    boolean rootFromArgs,
    boolean serialWrites,
    @Nullable Path file) {
  static final Profile NONE =
      new Profile(
          Map.of(),
          GuardedFiles.NONE,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          false,
          false,
          null);

  private static final Pattern SHIPPED_NAME = Pattern.compile("[\\w-]+");
  private static final Pattern CAPABILITY = Pattern.compile("[\\w-]+(\\.[\\w-]+)*");
  private static final String SHIPPED = "filesystem, git, github, memory, playwright or fetch";

  /** Reads the profile that {@code reference} names: a shipped one, or a YAML file by its path. */
  static Profile read(YamlNode reference) {
    // A profile is meant to be shared, so it sees no variables.
    return SHIPPED_NAME.matcher(reference.text()).matches()
        ? shipped(reference, SHIPPED + ", or a YAML file's path")
        : of(reference.includedFile(), reference.path());
  }

  private static Profile shipped(YamlNode reference, String choices) {
    String name = reference.text();
    if (!SHIPPED_NAME.matcher(name).matches()) {
      throw reference.origin().error("only a shipped profile can be extended: " + choices);
    }
    String unknown = "no profile is named '" + name + "'; use " + choices;
    return of(
        Yaml.resource(Profile.class, name.toLowerCase(Locale.ROOT) + ".yaml")
            .orElseThrow(() -> reference.origin().error(unknown)),
        null);
  }

  /** A tool's entry replaces the base's. What binds the whole server only ever adds up. */
  private static Profile of(YamlNode profile, @Nullable Path file) {
    profile.allowOnly(
        "extends",
        "root_from_args",
        "serial_writes",
        "inherit_env",
        "guarded",
        "refuse",
        "resource_needs",
        "prompt_needs",
        "tools");
    Profile base = profile.find("extends").map(name -> shipped(name, SHIPPED)).orElse(NONE);
    Map<String, YamlNode> tools = new LinkedHashMap<>(base.tools);
    tools.putAll(profile.entries("tools"));
    return new Profile(
        tools,
        guards(profile, base.guards),
        both(base.objections, MappingReader.objections(profile)),
        both(base.resourceNeeds, unscoped(profile, "resource_needs")),
        both(base.promptNeeds, unscoped(profile, "prompt_needs")),
        both(
            base.inheritedEnv,
            profile.names("inherit_env").stream().map(Profile::variable).toList()),
        profile.find("root_from_args").map(YamlNode::bool).orElse(base.rootFromArgs),
        profile.find("serial_writes").map(YamlNode::bool).orElse(base.serialWrites),
        file);
  }

  private static String variable(YamlNode name) {
    if (!name.text().matches("[A-Za-z_]\\w*")) {
      throw name.origin().error("inherit_env takes whole names of variables, like DISPLAY");
    }
    return name.text();
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<NeedSpec> unscoped(YamlNode profile, String key) {
    List<NeedSpec> needs = new ArrayList<>();
    for (YamlNode name : profile.names(key)) {
      if (!CAPABILITY.matcher(name.text()).matches()) {
        throw name.origin()
            .error(key + " takes capabilities' names with no scope, like notes.read");
      }
      needs.add(new NeedSpec(name.text(), null, false, name.origin()));
    }
    return needs;
  }

  private static GuardedFiles guards(YamlNode profile, GuardedFiles base) {
    Map<String, List<List<String>>> guarded = new HashMap<>(base.paths());
    profile
        .entries("guarded")
        .forEach(
            (name, paths) ->
                guarded.merge(
                    name, paths.names().stream().map(Profile::run).toList(), Profile::both));
    return new GuardedFiles(guarded);
  }

  private static List<String> run(YamlNode path) {
    List<String> names = List.of(path.text().replaceFirst("/$", "").split("/", -1));
    if (names.stream().anyMatch(name -> name.matches("\\.{0,2}|.*\\*.*"))) {
      throw path.origin().error("a guarded path is plain names, like .git or .vscode/mcp.json");
    }
    return names;
  }
}

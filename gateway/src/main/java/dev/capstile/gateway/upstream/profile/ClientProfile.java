package dev.capstile.gateway.upstream.profile;

import dev.capstile.internal.config.MappingReader;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The shipped mappings of a coding agent's own tools. A hook has one call to decide, so only that
 * tool's entry is compiled. Immutable.
 */
public final class ClientProfile {
  /** Marks a tool that touches nothing, such as a to-do list. It needs no allow. */
  private static final String HARMLESS = "harmless";

  private final String client;
  private final Profile profile;

  private ClientProfile(String client, Profile profile) {
    this.client = client;
    this.profile = profile;
  }

  /** The profile of {@code claude-code}, {@code codex} or {@code gemini}. */
  public static ClientProfile of(String client) {
    YamlNode name = Yaml.literal(client, Map.of("profile", client), Path.of(""));
    return new ClientProfile(client, Profile.read(name.require("profile")));
  }

  /** The tools that the profile knows. */
  public Set<String> mapped() {
    return Collections.unmodifiableSet(profile.tools().keySet());
  }

  /**
   * One of the client's tools, which the gate cannot run. If the profile does not know it, it needs
   * {@code tool.CLIENT.NAME}, and the files that its arguments name are held against the denies.
   *
   * @param folder where the call's relative paths start
   */
  public GatedTool tool(String name, Path folder) {
    YamlNode entry = profile.tools().get(name);
    MappingBuilder mapping =
        entry == null
            ? Mapping.builder(client, name)
            : MappingReader.read(client, name, entry, List.of(HARMLESS));
    if (entry != null && entry.find(HARMLESS).filter(YamlNode::bool).isPresent()) {
      mapping.harmless().label(labels -> labels.withResult(ToolLabels.Trust.IN_PROJECT));
    }
    // The client has checked the arguments against the tool's real schema.
    Map<String, @Nullable Object> definition =
        Map.of("inputSchema", Map.of("additionalProperties", true));
    return new GatedTool(
        name,
        name,
        definition,
        mapping.root(folder).guards(profile.guards()).build(),
        false,
        _ -> new ToolReply.NotReached("only " + client + " can run this tool"));
  }
}

package dev.capstile.gateway.upstream.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Holds profiles against their servers' own {@code tools/list}, saved as {@code PROFILE.json}. */
@EnabledIfSystemProperty(
    named = ToolListsCheck.FOLDER,
    matches = ".+",
    disabledReason = "-D" + ToolListsCheck.FOLDER + " names no folder of tool lists")
class ToolListsCheck {
  static final String FOLDER = "capstile.toolLists";

  private static final Pattern ARGUMENT = Pattern.compile("\\{\\+?(\\w+)");

  @ParameterizedTest
  @ValueSource(strings = {"github", "playwright"})
  void everyListedToolIsMappedByItsOwnArgumentsAndNoWriteAsARead(String profile, @TempDir Path temp)
      throws IOException {
    ServerMappings server = ProfileFixture.of(temp, profile, "{}").server();
    Path file = Path.of(System.getProperty(FOLDER), profile + ".json");
    List<JsonNode> tools = Json.MAPPER.readTree(file).path("tools").valueStream().toList();
    assertThat(tools.stream().map(tool -> tool.path("name").asString()))
        .containsExactlyInAnyOrderElementsOf(
            Yaml.resource(Profile.class, profile + ".yaml")
                .orElseThrow()
                .entries("tools")
                .keySet());
    for (JsonNode tool : tools) {
      String name = tool.path("name").asString();
      Mapping mapping = server.forTool(name, Map.of());
      boolean readOnly = tool.at("/annotations/readOnlyHint").asBoolean(false);
      assertThat(mapping.effect()).as(name).isEqualTo(readOnly ? Effect.READ : Effect.WRITE);
      assertThat(mapping.needs()).as(name).isNotEmpty();
      assertThat(mapping.needs().stream().flatMap(ToolListsCheck::arguments))
          .as(name)
          .isSubsetOf(tool.at("/inputSchema/properties").propertyNames());
    }
  }

  private static Stream<String> arguments(NeedSpec need) {
    return ARGUMENT.matcher(need.cap()).results().map(found -> found.group(1));
  }
}

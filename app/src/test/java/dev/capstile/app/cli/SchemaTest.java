package dev.capstile.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The schema for editors says what the real readers accept. */
class SchemaTest {
  private static final JsonNode SCHEMA = Json.MAPPER.readTree(CliRun.of("schema").out());
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema VALIDATOR = REGISTRY.getSchema(SCHEMA);
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```yaml\\R(\\w.*?)^```");

  @TempDir Path folder;

  @Test
  void itIsASchemaAndDescribesEachKey() {
    Schema draft = REGISTRY.getSchema(SchemaLocation.of(SCHEMA.path("$schema").asString()));

    assertThat(draft.validate(SCHEMA)).isEmpty();
    assertThat(maps(SCHEMA).flatMap(map -> map.path("properties").properties().stream()))
        .allSatisfy(
            key ->
                assertThat(key.getValue().path("description").asString(""))
                    .as(key.getKey())
                    .isNotBlank());
  }

  @Test
  void eachMapHasJustTheKeysThatItsReaderKnows() throws IOException {
    JsonNode sample;
    try (InputStream in = SchemaTest.class.getResourceAsStream("every-map.yaml")) {
      sample = parse(new String(in.readAllBytes(), UTF_8));
    }
    assertThat(check(sample).err()).isEmpty();
    assertThat(VALIDATOR.validate(sample)).isEmpty();
    Map<JsonNode, Set<String>> known = new HashMap<>();

    askReaders(sample, sample, SCHEMA, known);

    // One by one, or a failure would start with the whole schema.
    maps(SCHEMA)
        .forEach(
            map ->
                assertThat(known.getOrDefault(map, Set.of()))
                    .as(
                        "the reader's keys beside those in capstile.schema.json; if none, add the map to every-map.yaml")
                    .containsExactlyInAnyOrderElementsOf(map.path("properties").propertyNames()));
  }

  @Test
  void everyConfigurationInTheExamplesAndTheDocsIsValid() throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(Path.of("../docs"));
        Stream<Path> examples = Files.walk(Path.of("../examples"), 2)) {
      for (Path file :
          Stream.of(docs, examples, Stream.of(Path.of("../README.md")))
              .flatMap(each -> each)
              .toList()) {
        if (file.toString().endsWith(".yaml")) {
          texts.add(Files.readString(file));
        } else if (file.toString().endsWith(".md")) {
          EXAMPLE
              .matcher(Files.readString(file))
              .results()
              .forEach(found -> texts.add(found.group(1)));
        }
      }
    }
    int validated = 0;
    for (String text : texts) {
      var example = (ObjectNode) parse(text);
      // The others are profiles, or another program's. An excerpt may leave out the version.
      if (example.propertyNames().stream().anyMatch(SCHEMA.path("properties")::has)) {
        example.putIfAbsent("version", example.numberNode(1));
        assertThat(VALIDATOR.validate(example)).as(text).isEmpty();
        validated++;
      }
    }
    assertThat(validated).isGreaterThan(20);
  }

  @Test
  void itFindsSlips() throws IOException {
    for (String slip :
        List.of(
            "agent: {}",
            "agents: {a: {allow: [{when: x}]}}",
            "writes: {keep: 2 weeks}",
            "servers: {s: {tools: {t: {effect: reed}}}}")) {
      assertThat(VALIDATOR.validate(parse("version: 1\n" + slip))).as(slip).isNotEmpty();
    }
  }

  @Test
  void initPointsEditorsAtACopyBesideTheFile() throws IOException {
    Path config = folder.resolve("new/capstile.yaml");
    CliRun.of("init", "-c", config);
    String text = Files.readString(config);

    assertThat(text).startsWith("# yaml-language-server: $schema=./.capstile/schema.json\n");
    assertThat(Json.MAPPER.readTree(config.resolveSibling(".capstile/schema.json")))
        .isEqualTo(SCHEMA);
    assertThat(VALIDATOR.validate(parse(text))).isEmpty();
  }

  /**
   * Puts an unknown key in each map of the sample, to which its reader answers with all it knows.
   */
  private void askReaders(
      JsonNode sample, JsonNode value, JsonNode schema, Map<JsonNode, Set<String>> known)
      throws IOException {
    if (schema.has("$ref")) {
      askReaders(sample, value, SCHEMA.at(schema.path("$ref").asString().substring(1)), known);
    }
    for (JsonNode choice : schema.path("anyOf")) {
      askReaders(sample, value, choice, known);
    }
    if (value.isArray() && schema.has("items")) {
      for (JsonNode item : value) {
        askReaders(sample, item, schema.path("items"), known);
      }
    }
    if (value instanceof ObjectNode map && schema.has("additionalProperties")) {
      if (schema.has("properties")) {
        map.put("unheard_of", 1);
        String[] answer = check(sample).err().strip().split("Known here: ", -1);
        map.remove("unheard_of");
        assertThat(answer).as("the refusal of an unknown key in %s", map).hasSize(2);
        known.computeIfAbsent(schema, _ -> new TreeSet<>()).addAll(List.of(answer[1].split(", ")));
      }
      for (String key : List.copyOf(map.propertyNames())) {
        JsonNode child =
            schema.has("properties")
                ? schema.path("properties").path(key)
                : schema.path("additionalProperties");
        askReaders(sample, map.path(key), child, known);
      }
    }
  }

  /** The parts of a schema that list their keys. */
  private static Stream<JsonNode> maps(JsonNode schema) {
    return Stream.concat(
        Stream.of(schema).filter(part -> part.has("properties")),
        schema.valueStream().flatMap(SchemaTest::maps));
  }

  private CliRun check(JsonNode config) throws IOException {
    return CliRun.of(
        "check", "-c", Files.writeString(folder.resolve("capstile.yaml"), config.toString()));
  }

  /** As an editor sees it, with its variables left as they are. */
  private JsonNode parse(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("example.yaml"), yaml);
    return Json.MAPPER.valueToTree(Yaml.read(file, name -> "${" + name + "}").json());
  }
}

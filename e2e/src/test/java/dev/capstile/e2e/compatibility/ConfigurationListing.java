package dev.capstile.e2e.compatibility;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The keys of {@code capstile.yaml}, by the schema that {@code SchemaTest} ties to the readers. */
final class ConfigurationListing {
  private ConfigurationListing() {}

  static Stream<String> lines() {
    JsonNode schema =
        Json.MAPPER.readTree(InProcessCli.run(Path.of(""), "schema").assertExit(0).out());
    return Stream.concat(
        SchemaLines.lines("<file>", schema), SchemaLines.named(schema.path("definitions")));
  }
}

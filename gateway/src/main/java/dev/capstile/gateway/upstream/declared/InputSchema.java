package dev.capstile.gateway.upstream.declared;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A tool's {@code input_schema}. The validator is loaded only with this class. */
final class InputSchema {
  /** Enough for a model to mend its call in one go, and still a short message. */
  private static final int MAX_FAULTS = 5;

  /** A place is made of the caller's keys, which may be of any length. */
  private static final int MAX_PLACE = 100;

  /** The drafts' own schemas, which ship inside the validator. Nothing else is ever loaded. */
  private static final Pattern BUILT_IN =
      Pattern.compile("(https?://json-schema\\.org/|classpath:)draft[\\w/-]+#?");

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry
                  .schemaLoader(
                      loader -> loader.allow(iri -> BUILT_IN.matcher(iri.toString()).matches()))
                  .schemaRegistryConfig(
                      SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  private final Map<String, @Nullable Object> json;
  private final Schema schema;

  InputSchema(YamlNode node) {
    json = new LinkedHashMap<>(Json.asObject(node.json()));
    // MCP clients reject a whole list of tools if one schema does not say this.
    json.putIfAbsent("type", "object");
    if (!"object".equals(json.get("type"))) {
      throw node.origin().error("input_schema describes the arguments, so its type is object");
    }
    List<Error> faults;
    try {
      Object draft =
          json.getOrDefault("$schema", SpecificationVersion.DRAFT_2020_12.getDialectId());
      faults =
          REGISTRY.getSchema(SchemaLocation.of(String.valueOf(draft))).validate(JsonTrees.of(json));
    } catch (RuntimeException e) {
      throw node.origin().error("input_schema's $schema is not a draft of JSON Schema");
    }
    if (!faults.isEmpty()) {
      throw node.origin()
          .error(
              "input_schema is not valid JSON Schema at "
                  + faults.getFirst().getInstanceLocation());
    }
    try {
      schema = REGISTRY.getSchema(JsonTrees.of(json));
      schema.initializeValidators();
      // A reference that leads back to itself shows only when it is followed.
      schema.validate(JsonTrees.object());
    } catch (RuntimeException | StackOverflowError e) {
      throw node.origin()
          .error(
              "input_schema has a bad pattern, or a $ref that leads to nothing inside it; no schema is ever fetched");
    }
  }

  Map<String, @Nullable Object> json() {
    return json;
  }

  /** The refusal names places and rules. The validator's own messages may quote a value. */
  void check(Map<String, @Nullable Object> args) throws Refusal {
    List<Error> faults = schema.validate(JsonTrees.of(args));
    if (!faults.isEmpty()) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS,
          faults.stream()
              .map(InputSchema::describe)
              .distinct()
              .limit(MAX_FAULTS)
              .collect(Collectors.joining("; ")));
    }
  }

  private static String describe(Error fault) {
    String place =
        fault.getInstanceLocation()
            + (fault.getProperty() == null ? "" : "/" + fault.getProperty());
    String subject =
        place.isEmpty()
            ? "the arguments"
            : "argument " + Json.write(place.substring(1, Math.min(place.length(), MAX_PLACE)));
    JsonNode rule = fault.getSchemaNode();
    return subject
        + ": "
        + switch (String.valueOf(fault.getKeyword())) {
          case "required" -> "it is missing";
          case "additionalProperties", "unevaluatedProperties" -> "the tool does not declare it";
          case String keyword ->
              "it breaks the schema's "
                  + keyword
                  + (rule == null || rule.isObject() || rule.toString().length() > MAX_PLACE
                      ? ""
                      : " " + rule);
        };
  }
}

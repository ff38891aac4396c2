package dev.capstile.e2e.compatibility;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Spells a JSON Schema as lines: each key, its types, its fixed words and whether it is needed. */
final class SchemaLines {
  private SchemaLines() {}

  /** A reference is named and not followed, so its target needs lines of its own. */
  static Stream<String> lines(String path, JsonNode schema) {
    return Stream.of(
            each(schema.path("$ref")).map(target -> path + " is " + lastPart(target)),
            each(schema.path("type")).map(type -> path + " is " + type.asString()),
            each(schema.path("enum")).map(word -> path + " = " + word),
            each(schema.path("const")).map(word -> path + " = " + word),
            each(schema.path("required")).map(key -> path + "." + key.asString() + " is required"),
            each(schema.path("anyOf")).flatMap(choice -> lines(path, choice)),
            each(schema.path("items")).flatMap(item -> lines(path + "[]", item)),
            each(schema.path("additionalProperties")).flatMap(value -> lines(path + ".*", value)),
            keys(path, schema.path("patternProperties")),
            keys(path, schema.path("properties")))
        .flatMap(lines -> lines);
  }

  /** The name that a {@code $ref} ends in. */
  static String lastPart(JsonNode reference) {
    return "<" + reference.asString().replaceFirst(".*/", "") + ">";
  }

  /** The lines of each schema in a map of named ones. */
  static Stream<String> named(JsonNode schemas) {
    return schemas.propertyStream().flatMap(it -> lines("<" + it.getKey() + ">", it.getValue()));
  }

  private static Stream<String> keys(String path, JsonNode keys) {
    return keys.propertyStream()
        .flatMap(
            key -> {
              String below = path + "." + key.getKey();
              boolean isAnything = lines(below, key.getValue()).findAny().isEmpty();
              return isAnything ? Stream.of(below + " is any") : lines(below, key.getValue());
            });
  }

  private static Stream<JsonNode> each(JsonNode value) {
    return value.isArray() ? value.valueStream() : value.asOptional().stream();
  }
}

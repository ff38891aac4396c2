package dev.capstile.e2e.compatibility;

import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.internal.json.Json;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The routes of the OpenAPI document, with their parameters, statuses and bodies. */
final class RouteListing {
  private RouteListing() {}

  static Stream<String> lines() {
    JsonNode api = Json.MAPPER.readTree(HttpDoor.class.getResourceAsStream("openapi.json"));
    return Stream.of(
            api.path("paths").propertyStream().flatMap(it -> path(it.getKey(), it.getValue())),
            api.at("/components/responses")
                .propertyStream()
                .flatMap(it -> message("<" + it.getKey() + ">", it.getValue())),
            SchemaLines.named(api.at("/components/schemas")))
        .flatMap(lines -> lines);
  }

  private static Stream<String> path(String path, JsonNode methods) {
    return methods
        .propertyStream()
        .flatMap(it -> route(path + " " + it.getKey().toUpperCase(Locale.ROOT), it.getValue()));
  }

  private static Stream<String> route(String route, JsonNode operation) {
    return Stream.of(
            Stream.of(route + " is " + operation.path("operationId").asString()),
            operation.path("parameters").valueStream().map(it -> route + parameter(it)),
            operation.path("requestBody").asOptional().stream()
                .flatMap(body -> message(route + " body", body)),
            operation
                .path("responses")
                .propertyStream()
                .flatMap(it -> message(route + " " + it.getKey(), it.getValue())))
        .flatMap(lines -> lines);
  }

  private static String parameter(JsonNode parameter) {
    return " %s %s%s"
        .formatted(
            parameter.path("in").asString(),
            parameter.path("name").asString(),
            parameter.path("required").asBoolean(false) ? " is required" : "");
  }

  /** A request's body, or a response. */
  private static Stream<String> message(String name, JsonNode message) {
    if (message.has("$ref")) {
      return Stream.of(name + " is " + SchemaLines.lastPart(message.path("$ref")));
    }
    Stream<String> headers =
        message.path("headers").propertyNames().stream().map(header -> name + " header " + header);
    Stream<String> bodies =
        message
            .path("content")
            .propertyStream()
            .flatMap(
                type ->
                    type.getValue().has("schema")
                        ? SchemaLines.lines(
                            name + " " + type.getKey(), type.getValue().path("schema"))
                        : Stream.of(name + " " + type.getKey()));
    return Stream.of(Stream.of(name), headers, bodies).flatMap(lines -> lines);
  }
}

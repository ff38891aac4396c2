package dev.capstile.gateway.door.http;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.text.Amounts;
import dev.capstile.service.gate.Gate;
import io.helidon.webserver.http.ServerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The run that a request asks for.
 *
 * @param fields the actor and workspace that the run is to bind
 * @param prompt the person's words; null if none were sent
 */
record RunRequest(RunSpec terms, Duration ttl, Map<Field, String> fields, @Nullable String prompt) {
  static final List<String> MEMBERS =
      List.of("task", "params", "caps", "ttl", "actorId", "workspaceId", "prompt");

  private static final Duration DEFAULT_TTL = Duration.ofHours(1);

  /** An unknown member is refused, as its sender may count on it to narrow the run. */
  static RunRequest read(ServerRequest request, JsonNode body, Gate gate) throws Refusal {
    if (!request.query().isEmpty()) {
      throw invalid("this route takes no query; send a body");
    }
    if (!(body instanceof ObjectNode json) || json.hasNonNull("task") == json.hasNonNull("caps")) {
      throw invalid("the body must be a JSON object with either task or caps");
    }
    if (!MEMBERS.containsAll(json.propertyNames())) {
      throw invalid("the body may have only " + String.join(", ", MEMBERS));
    }
    ContractHeaders.addTo(json, request.headers());
    return new RunRequest(
        terms(json, gate), ttl(json.path("ttl")), fields(json), prompt(json.path("prompt")));
  }

  private static RunSpec terms(JsonNode json, Gate gate) throws Refusal {
    Map<String, String> params = params(json.path("params"));
    if (json.hasNonNull("task")) {
      return gate.task(text(json.get("task"), "task"), params);
    }
    if (!params.isEmpty()) {
      throw invalid("params go with a task, not with caps");
    }
    if (!json.get("caps").isArray()) {
      throw invalid("caps must be a list");
    }
    List<String> caps = new ArrayList<>();
    for (JsonNode cap : json.get("caps")) {
      caps.add(text(cap, "each of caps"));
    }
    return RunSpec.ofCaps(caps);
  }

  private static Map<String, String> params(JsonNode json) throws Refusal {
    if (!JsonTrees.isAbsent(json) && !json.isObject()) {
      throw invalid("params must be an object");
    }
    Map<String, String> params = new LinkedHashMap<>();
    for (var param : json.properties()) {
      JsonNode value = param.getValue();
      // An order's number is as often sent as a number as it is as text.
      params.put(
          param.getKey(),
          value.isIntegralNumber() ? value.asString() : text(value, "each of params"));
    }
    return params;
  }

  private static @Nullable String prompt(JsonNode json) throws Refusal {
    if (!JsonTrees.isAbsent(json) && !json.isString()) {
      throw invalid("prompt must be a string");
    }
    return json.stringValue(null);
  }

  private static Duration ttl(JsonNode json) throws Refusal {
    if (JsonTrees.isAbsent(json)) {
      return DEFAULT_TTL;
    }
    String text = json.isString() || json.isIntegralNumber() ? json.asString().strip() : "";
    try {
      return Amounts.duration(text.matches("\\d+") ? text + "s" : text);
    } catch (IllegalArgumentException e) {
      throw invalid("ttl " + e.getMessage() + ", or a whole number of seconds");
    }
  }

  private static Map<Field, String> fields(JsonNode json) throws Refusal {
    var fields = new EnumMap<Field, String>(Field.class);
    for (Field field : List.of(Field.ACTOR_ID, Field.WORKSPACE_ID)) {
      if (json.hasNonNull(field.jsonName())) {
        fields.put(field, text(json.get(field.jsonName()), field.jsonName()));
      }
    }
    return fields;
  }

  private static String text(JsonNode json, String name) throws Refusal {
    if (json.stringValue("").isBlank()) {
      throw invalid(name + " must be a string, and not blank");
    }
    return json.stringValue();
  }

  private static Refusal invalid(String message) {
    return new Refusal(Reason.INVALID_ARGUMENTS, message);
  }
}

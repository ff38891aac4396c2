package dev.capstile.internal.writes;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the policy was asked about a write, kept so that its result can be authorized again when the
 * arguments are long gone.
 *
 * @param conditions the truth of each condition that was tested, by its source
 * @param actor a hash of the call's actor, which outlasts a prune of its entries; empty if none was
 *     kept
 */
public record StoredAuthorization(
    List<Need> needs, Map<String, @Nullable Boolean> conditions, String actor) {

  /** What {@link #actor} is for this actor. */
  public static String hashOf(@Nullable String actorId) {
    return actorId == null ? "" : JsonHash.SHA_256.of(List.of("actor", actorId));
  }

  /** Reads what {@link #encode} wrote. */
  public static StoredAuthorization decode(String text) {
    JsonNode json = Json.MAPPER.readTree(text);
    Map<String, @Nullable Boolean> conditions = new HashMap<>();
    json.path("conditions")
        .forEachEntry(
            (source, truth) -> conditions.put(source, truth.isNull() ? null : truth.asBoolean()));
    return new StoredAuthorization(
        json.path("needs").valueStream().map(StoredAuthorization::need).toList(),
        conditions,
        json.path("actor").stringValue(""));
  }

  /** As JSON. */
  public String encode() {
    return Json.write(
        Map.of(
            "needs",
            needs.stream().map(StoredAuthorization::json).toList(),
            "conditions",
            conditions,
            "actor",
            actor));
  }

  private static Map<String, Object> json(Need need) {
    Map<String, Object> json =
        new HashMap<>(Map.of("name", need.name(), "kind", need.kind().name()));
    Resource resource = need.resource();
    if (resource != null) {
      json.put("type", resource.type());
      json.put("segments", resource.abridged().segments());
      json.put("caseless", resource.caseless());
    }
    if (need.guard() != null) {
      json.put("guard", need.guard());
    }
    return json;
  }

  private static Need need(JsonNode json) {
    Resource resource =
        json.has("type")
            ? new Resource(
                json.path("type").asString(),
                json.path("segments").valueStream().map(JsonNode::asString).toList(),
                json.path("caseless").asLong())
            : null;
    return new Need(
        json.path("name").asString(),
        resource,
        Need.Kind.valueOf(json.path("kind").asString()),
        json.has("guard") ? json.path("guard").asString() : null);
  }
}

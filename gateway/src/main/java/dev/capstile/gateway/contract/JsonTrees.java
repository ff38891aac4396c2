package dev.capstile.gateway.contract;

import dev.capstile.internal.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Between the protocols' JSON trees and the gate's plain values, with numbers kept exact. */
public final class JsonTrees {
  private JsonTrees() {}

  /** A new, empty object. */
  public static ObjectNode object() {
    return Json.MAPPER.createObjectNode();
  }

  /** Whether a member was left out, or is null. */
  public static boolean isAbsent(JsonNode member) {
    return member.isMissingNode() || member.isNull();
  }

  /** A new object with the same members, which are not copied; empty for anything but an object. */
  public static ObjectNode shallowCopy(JsonNode node) {
    return node instanceof ObjectNode members ? object().setAll(members) : object();
  }

  /** A JSON object as maps and lists. */
  public static Map<String, @Nullable Object> toMap(JsonNode object) {
    return Json.asObject(Json.plain(object));
  }

  /** Maps and lists as a new tree. */
  public static ObjectNode of(Map<String, ? extends @Nullable Object> object) {
    return (ObjectNode) Json.tree(object);
  }
}

package dev.capstile.gateway.mcp;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Mends what the items of any list can get wrong. Clients reject a whole list for one. */
public final class MendedItem {
  private MendedItem() {}

  /** A copy without the members that are null, and without icons of another shape. */
  public static ObjectNode of(ObjectNode listed) {
    ObjectNode item = listed.deepCopy();
    withoutNulls(item);
    withoutNulls(item.path("annotations"));
    Stream.of("arguments", "icons")
        .forEach(key -> item.path(key).forEach(MendedItem::withoutNulls));
    JsonNode icons = item.path("icons");
    if (!icons.isArray() || !icons.valueStream().allMatch(MendedItem::isIcon)) {
      item.remove("icons");
    }
    return item;
  }

  private static void withoutNulls(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.removeNulls();
    }
  }

  private static boolean isIcon(JsonNode icon) {
    return icon.path("src").isString()
        && (!icon.has("sizes") || icon.path("sizes").isArray())
        && icon.path("theme").stringValue("light").matches("light|dark");
  }
}

package dev.capstile.app.init;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One server as a client lists it. It notes which keys were read, so that the rest can be reported.
 */
final class ServerEntry {
  private final ObjectNode node;
  private final Set<String> read =
      new HashSet<>(Set.of("enabled", "disabled", "description", "source"));

  ServerEntry(JsonNode entry) {
    if (!(entry instanceof ObjectNode object)) {
      throw new ServerSkipped("its entry is not an object");
    }
    node = object.deepCopy();
    // Zed's older form.
    if (node.get("command") instanceof ObjectNode nested) {
      node.setAll(nested);
      node.set("command", node.remove("path"));
    }
    // opencode's form, and then its and Windsurf's names.
    if (node.get("command") instanceof ArrayNode words && !words.isEmpty()) {
      node.set("command", words.remove(0));
      node.set("args", words.addAll(node.path("args").valueStream().toList()));
    }
    Map.of("environment", "env", "serverUrl", "url")
        .forEach(
            (theirs, ours) -> {
              if (node.has(theirs) && !node.has(ours)) {
                node.set(ours, node.remove(theirs));
              }
            });
  }

  /** Whether any of these keys has a value other than null and false. */
  boolean hasAny(String... keys) {
    return find(keys).filter(value -> !value.isBoolean() || value.booleanValue()).isPresent();
  }

  /** The value of the first of these keys that has one. */
  Optional<String> text(String... keys) {
    return find(keys).map(value -> scalar(keys[0], value));
  }

  /** The first of these keys that has a value, if that is an object. */
  Optional<ServerEntry> object(String... keys) {
    return find(keys).filter(JsonNode::isObject).map(ServerEntry::new);
  }

  /** A list, or one text with spaces between its words. */
  List<String> words(String... keys) {
    return find(keys).stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .flatMap(value -> Stream.of(scalar(keys[0], value).split("\\s+")))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  Optional<List<String>> list(String... keys) {
    return find(keys)
        .map(
            value -> {
              if (!value.isArray()) {
                throw new ServerSkipped("its " + keys[0] + " is not a list");
              }
              return value.valueStream().map(item -> scalar(keys[0], item)).toList();
            });
  }

  Map<String, String> map(String... keys) {
    Map<String, String> map = new LinkedHashMap<>();
    for (JsonNode object : find(keys).stream().toList()) {
      if (!object.isObject()) {
        throw new ServerSkipped("its " + keys[0] + " is not an object");
      }
      object
          .propertyStream()
          .filter(each -> !each.getValue().isNull())
          .forEach(each -> map.put(each.getKey(), scalar(keys[0], each.getValue())));
    }
    return map;
  }

  /** The keys that nobody has asked for, but for those that hold an empty list or object. */
  List<String> unread() {
    return node.propertyStream()
        .filter(each -> !(each.getValue().isContainer() && each.getValue().isEmpty()))
        .map(Map.Entry::getKey)
        .filter(key -> !read.contains(key))
        .toList();
  }

  private Optional<JsonNode> find(String... keys) {
    read.addAll(List.of(keys));
    return Stream.of(keys).filter(node::hasNonNull).findFirst().map(node::get);
  }

  private static String scalar(String key, JsonNode value) {
    if (value.isContainer() || value.isNull()) {
      throw new ServerSkipped("its " + key + " holds something other than text");
    }
    return value.asString();
  }
}

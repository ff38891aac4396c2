package dev.capstile.gateway.mcp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The arguments that a tool's input schema marks to be repeated as headers. */
public final class ParamHeaders {
  private static final String MARK = "x-mcp-header";
  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Set<String> TYPES = Set.of("string", "integer", "boolean");

  private ParamHeaders() {}

  /** Why a stateless client over HTTP must leave this tool out, if it must. */
  public static Optional<String> fault(JsonNode schema) {
    List<String> sound = new ArrayList<>();
    collect(schema, MissingNode.getInstance(), (name, _) -> sound.add(name));
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    distinct.addAll(sound);
    return distinct.size() == marks(schema)
        ? Optional.empty()
        : Optional.of(
            "each "
                + MARK
                + " must be a header name of its own, on a string, integer or boolean"
                + " that is reached through properties alone");
  }

  /** Gives each soundly marked header with its argument, which may be a missing node. */
  static void collect(JsonNode schema, JsonNode value, BiConsumer<String, JsonNode> header) {
    for (var property : schema.path("properties").properties()) {
      JsonNode inner = property.getValue();
      JsonNode argument = value.path(property.getKey());
      if (inner.has(MARK)
          && TOKEN.matcher(inner.path(MARK).stringValue("")).matches()
          && isPrimitive(inner.path("type"))) {
        header.accept("Mcp-Param-" + inner.path(MARK).stringValue(), argument);
      }
      collect(inner, argument, header);
    }
  }

  private static boolean isPrimitive(JsonNode type) {
    return type.isArray()
        ? type.valueStream().allMatch(one -> isPrimitive(one) || one.asString("").equals("null"))
        : TYPES.contains(type.stringValue(""));
  }

  /** A property that merely has the mark's name holds a schema, and so is not counted. */
  private static int marks(JsonNode node) {
    return (node.path(MARK).isValueNode() ? 1 : 0)
        + node.valueStream().mapToInt(ParamHeaders::marks).sum();
  }
}

package dev.capstile.internal.mapping;

import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a JSON Schema that describe one value, through branches and references. */
final class SchemaParts {
  private static final List<String> BRANCHES = List.of("allOf", "anyOf", "oneOf", "then", "else");

  private final Map<String, @Nullable Object> root;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Map<String, @Nullable Object>> parts = new ArrayList<>();

  private SchemaParts(Map<String, @Nullable Object> root) {
    this.root = root;
  }

  /** The parts of {@code start}, which is a schema within {@code root} or a list of such. */
  static List<Map<String, @Nullable Object>> of(Map<String, @Nullable Object> root, Object start) {
    var found = new SchemaParts(root);
    found.collect(start);
    return found.parts;
  }

  private void collect(@Nullable Object value) {
    if (value instanceof List<?> list) {
      list.forEach(this::collect);
    } else if (value instanceof Map<?, ?> map && !map.isEmpty() && seen.add(value)) {
      Map<String, @Nullable Object> schema = Json.asObject(value);
      parts.add(schema);
      BRANCHES.forEach(key -> collect(schema.get(key)));
      collect("#".equals(schema.get("$ref")) ? root : Json.referenced(root, schema));
    }
  }
}

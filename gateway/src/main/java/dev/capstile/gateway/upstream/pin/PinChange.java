package dev.capstile.gateway.upstream.pin;

import dev.capstile.gateway.mcp.SchemaSpelling;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How one tool differs from its pin.
 *
 * @param before null if the tool is new
 * @param after null if it is no longer offered
 */
public record PinChange(String tool, @Nullable Object before, @Nullable Object after) {
  /** A server could write a harmless text and a harmful one whose shorter ids are the same. */
  private static final int ID_DIGITS = 32;

  /**
   * One member that differs.
   *
   * @param path a JSON pointer into the definition
   * @param values its {@code before} and {@code after}, less the one in which it is absent
   */
  public record Difference(String path, Map<String, @Nullable Object> values) {}

  /** Names exactly these changes, so that to accept it accepts nothing that was not shown. */
  public static String idOf(List<PinChange> changes) {
    return JsonHash.SHA_256
        .of(
            changes.stream()
                .map(it -> Arrays.asList(it.tool, it.before, SchemaSpelling.normalized(it.after)))
                .toList())
        .substring(0, ID_DIGITS);
  }

  /** Names exactly this change. */
  public String id() {
    return idOf(List.of(this));
  }

  /** One of {@code new}, {@code changed} and {@code removed}. */
  public String kind() {
    if (before == null) {
      return "new";
    }
    return after == null ? "removed" : "changed";
  }

  /** The members that differ. A removed tool has none, as nothing of it is left to review. */
  public List<Difference> differences() {
    List<Difference> found = new ArrayList<>();
    if (after != null) {
      compare(
          "",
          Json.asObject(SchemaSpelling.normalized(before)),
          Json.asObject(before == null ? after : SchemaSpelling.normalized(after)),
          found);
    }
    return found;
  }

  private static void compare(
      String path,
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after,
      List<Difference> found) {
    var keys = new TreeSet<>(before.keySet());
    keys.addAll(after.keySet());
    for (String key : keys) {
      String below = path + "/" + key.replace("~", "~0").replace("/", "~1");
      Map<String, @Nullable Object> values = new LinkedHashMap<>();
      if (before.containsKey(key)) {
        values.put("before", before.get(key));
      }
      if (after.containsKey(key)) {
        values.put("after", after.get(key));
      }
      if (values.values().stream().allMatch(it -> it instanceof Map<?, ?> map && !map.isEmpty())) {
        compare(below, Json.asObject(before.get(key)), Json.asObject(after.get(key)), found);
      } else if (values.size() == 1 || !PinnedDefinitions.same(before.get(key), after.get(key))) {
        found.add(new Difference(below, values));
      }
    }
  }
}

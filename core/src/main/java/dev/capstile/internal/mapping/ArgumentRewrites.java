package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes that make a call's arguments say exactly what was checked. */
final class ArgumentRewrites {
  private final Call call;
  private final Map<ArgumentPath, String> texts = new LinkedHashMap<>();

  ArgumentRewrites(Call call) {
    this.call = call;
  }

  /** Has the tool get {@code text} for this argument, also where the caller left it out. */
  void set(Placeholder placeholder, String text) throws Refusal {
    if (placeholder.given(call) instanceof Number) {
      throw placeholder.invalid("it must be a string");
    }
    String earlier = texts.putIfAbsent(placeholder.selector(), text);
    if (earlier != null && !earlier.equals(text)) {
      throw placeholder.invalid("the tool's needs resolve it to two different places");
    }
  }

  /** The arguments with every change made. */
  Map<String, @Nullable Object> apply() {
    if (texts.isEmpty()) {
      return call.args();
    }
    Map<String, @Nullable Object> args = new LinkedHashMap<>(call.args());
    texts.forEach((selector, text) -> replace(args, selector.steps(), text));
    return Json.freezeObject(args);
  }

  /** Changes a container in place, after copying it if it is still the caller's frozen one. */
  @SuppressWarnings("unchecked") // The only ArrayLists here are our own copies.
  private static Object replace(
      @Nullable Object value, List<ArgumentPath.Step> steps, String text) {
    if (steps.isEmpty()) {
      return text;
    }
    List<ArgumentPath.Step> rest = steps.subList(1, steps.size());
    if (steps.getFirst() instanceof ArgumentPath.Index(var at) && value instanceof List<?> given) {
      List<@Nullable Object> list =
          given instanceof ArrayList ? (List<@Nullable Object>) given : new ArrayList<>(given);
      list.set(at, replace(list.get(at), rest, text));
      return list;
    }
    String key = ((ArgumentPath.Key) steps.getFirst()).name();
    Map<String, @Nullable Object> given = Json.asObject(value);
    Map<String, @Nullable Object> object =
        given instanceof LinkedHashMap ? given : new LinkedHashMap<>(given);
    object.put(key, replace(object.get(key), rest, text));
    return object;
  }
}

package dev.capstile.internal.mapping;

import dev.capstile.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to ask a write tool what it would do. The tool gets the call with {@code dryRun} set.
 *
 * @param args arguments that are laid over the caller's, for a tool that has a switch of its own
 */
public record PreviewArguments(Map<String, @Nullable Object> args) {

  public PreviewArguments(Map<String, @Nullable Object> args) {
    this.args = Json.freezeObject(args);
  }

  /** Whether the tool declares the switch. One that does not would ignore it, and really write. */
  public boolean isDeclaredBy(Map<String, @Nullable Object> inputSchema) {
    return inputSchema.isEmpty()
        || Json.asObject(inputSchema.get("properties")).keySet().containsAll(args.keySet());
  }

  /** A call's arguments with the switch set. */
  public Map<String, @Nullable Object> over(Map<String, @Nullable Object> callArgs) {
    Map<String, @Nullable Object> merged = new LinkedHashMap<>(callArgs);
    merged.putAll(args);
    return merged;
  }
}

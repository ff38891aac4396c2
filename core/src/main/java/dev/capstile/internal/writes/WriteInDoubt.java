package dev.capstile.internal.writes;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonBytes;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.text.FieldText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a person needs to look for an unknown write in the tool's own system. It is kept beside the
 * write's key, and erased when the write is resolved.
 *
 * @param toolKey the idempotency key that the tool got
 * @param cause why no answer came; null if that was not kept
 * @param args as the tool got them; null if the process died, or they were erased
 */
public record WriteInDoubt(
    String toolKey, @Nullable String cause, @Nullable Map<String, @Nullable Object> args) {
  /** More than anyone reads to tell one write from another. */
  private static final int MAX_VALUE_BYTES = 16 << 10;

  private static final int MAX_ARGUMENTS = 100;

  /** Empty if the intent is not a write's. */
  public static Optional<WriteInDoubt> of(IntentRecord intent) {
    IntentRecord.Progress progress = intent.progress();
    Map<String, @Nullable Object> kept =
        progress.state() == IntentRecord.State.UNKNOWN && progress.answer() != null
            ? Json.asObject(Json.freeze(Json.parse(progress.answer())))
            : Map.of();
    return Optional.ofNullable(intent.write())
        .map(
            write ->
                new WriteInDoubt(
                    write.toolKey(),
                    (String) kept.get("cause"),
                    kept.get("args") instanceof Map<?, ?> args ? read(args) : null));
  }

  /** What to keep, with a note in place of each long value. */
  public static String encode(String cause, Map<String, @Nullable Object> args) {
    // Each value is a text of JSON, so that one at the limit of nesting can be read back.
    Map<String, String> kept = new LinkedHashMap<>();
    args.entrySet().stream()
        .limit(MAX_ARGUMENTS)
        .forEach(
            arg -> {
              long bytes = JsonBytes.length(arg.getValue());
              kept.put(
                  FieldText.clip(arg.getKey()),
                  Json.write(
                      bytes > MAX_VALUE_BYTES ? "(" + bytes + " bytes left out)" : arg.getValue()));
            });
    return Json.write(Map.of("cause", FieldText.clip(cause), "args", kept));
  }

  private static Map<String, @Nullable Object> read(Map<?, ?> kept) {
    Map<String, @Nullable Object> args = new LinkedHashMap<>();
    kept.forEach((name, json) -> args.put((String) name, Json.freeze(Json.parse((String) json))));
    return args;
  }
}

package dev.capstile.internal.store;

import dev.capstile.internal.json.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;

/** What the JSON lines of calls and events share. */
final class AuditLine {
  /** ASCII survives any terminal and encoding, even where an agent sent half a character. */
  private static final ObjectWriter ASCII =
      Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

  private AuditLine() {}

  static Map<String, @Nullable Object> start(EntryPosition position, Instant time) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("seq", position.seq());
    json.put("chain", position.chain());
    json.put("time", AuditTime.format(time));
    return json;
  }

  /** Adds the detail's members, none of which can replace a field of the line. */
  static String finish(Map<String, @Nullable Object> json, Map<String, Object> detail) {
    detail.forEach(
        (name, value) -> {
          if (!json.containsKey(name)) {
            json.put(name, value);
          }
        });
    return ASCII.writeValueAsString(json);
  }
}

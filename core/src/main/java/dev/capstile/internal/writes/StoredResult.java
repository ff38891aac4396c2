package dev.capstile.internal.writes;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonBytes;
import dev.capstile.internal.store.IntentRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a tool said to a write, as it is kept for replays.
 *
 * @param failure the message of a reported failure; null if the tool succeeded
 * @param withheld why there is no result, if there was or may have been one
 */
public record StoredResult(
    @Nullable String failure, @Nullable Object result, @Nullable String withheld) {

  /** The answer in an intent that is answered. */
  public static StoredResult of(IntentRecord intent) {
    return ofJson(Json.freeze(Json.parse(requireNonNull(intent.progress().answer()))));
  }

  /** The same, from the stored text once it has been parsed. */
  public static StoredResult ofJson(@Nullable Object parsed) {
    var json = Json.asObject(parsed);
    return new StoredResult(
        (String) json.get("failure"), json.get("result"), (String) json.get("withheld"));
  }

  /** This answer once its result has been kept for long enough. */
  StoredResult withoutResult() {
    return result == null ? this : new StoredResult(failure, null, "its result is no longer kept");
  }

  /** What a caller should know beside the result, in whole sentences; perhaps nothing. */
  public String remarks() {
    String failed = failure == null ? "" : "The tool failed: " + failure + ". ";
    return (failed + (withheld == null ? "" : "There is no body: " + withheld + ".")).strip();
  }

  /** As JSON, with the reason in place of a result that is over the limit. */
  public String encode(long maxResultBytes) {
    if (result instanceof OmittedResult(var omitted)) {
      return new StoredResult(failure, null, omitted).encode(maxResultBytes);
    }
    long bytes = JsonBytes.length(result);
    String body = Json.write(bytes > maxResultBytes ? null : result);
    String why = withheld;
    if (bytes > maxResultBytes && withheld == null) {
      why =
          "its result of %d bytes was too large to keep (the limit is %d)"
              .formatted(bytes, maxResultBytes);
    }
    return "{\"failure\":"
        + Json.write(failure)
        + ",\"withheld\":"
        + Json.write(why)
        + ",\"result\":"
        + body
        + "}";
  }
}

package dev.capstile.internal.adapter;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The text that passes between a model and a framework's tool. */
public final class ModelText {
  private ModelText() {}

  /** A tool's text as the result that the ledger keeps: the JSON that it spells, or else itself. */
  public static @Nullable Object result(String text) {
    try {
      return Json.freeze(Json.parse(text));
    } catch (JacksonException | IllegalArgumentException notJson) {
      return text;
    }
  }

  /** What a model gets of a tool's text: the text itself, unless the gate took something out. */
  public static String released(String own, Outcome.Success success) {
    Object given = result(own);
    Object kept = success.result();
    if (Objects.equals(given, kept)) {
      return own;
    }
    if (kept instanceof OmittedResult) {
      return answer(success);
    }
    return own.equals(given) && kept instanceof String plain ? plain : Json.write(kept);
  }

  /** What the gate itself tells a model. It is JSON, as some providers accept no other result. */
  public static String answer(Outcome outcome) {
    return Json.write(OutcomeJson.json(outcome));
  }

  /** For a tool without parameters, some models send no text at all. */
  static Call call(String tool, @Nullable String arguments) throws Refusal {
    Object args = arguments == null || arguments.isBlank() ? Map.of() : result(arguments);
    if (!(args instanceof Map<?, ?>)) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS, "the arguments must be one JSON object with no name repeated");
    }
    return Call.of(tool, Json.asObject(args));
  }
}

package dev.capstile.gateway.upstream.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pair of braces in a template. It is written, and spells its value, as in a need.
 *
 * @param keys the way to an argument, or {@code call} and the name of a field
 * @param spans whether the value may be several segments of a path
 * @param each whether the value is a list, and stands for its elements
 * @param optional whether what holds it is left out if the value is absent or null
 * @param fallback the value of an absent argument
 */
public record TemplateSlot(
    List<String> keys,
    @Nullable Field field,
    boolean spans,
    boolean each,
    boolean optional,
    @Nullable String fallback,
    boolean lower) {

  private static final Pattern FORM =
      Pattern.compile(
          "(?<spans>\\+)?(?<path>[\\p{L}\\p{N}_$@-]++(?:\\.[\\p{L}\\p{N}_$@-]++)*+)(?<each>\\[\\])?"
              + "(?<early>\\|lower)?(?:(?<optional>\\?)|=(?<fallback>[^|]*))?(?<late>\\|lower)?");

  /** The text is not quoted in a mistake, as it may be part of a variable's value. */
  static TemplateSlot parse(String text, Origin origin) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches() || (form.group("each") != null && form.group("fallback") != null)) {
      throw origin.error(
          "write a placeholder like {a.b}, {+a}, {a[]}, {a?}, {a=x} or {a|lower}, and a literal brace twice");
    }
    String path = form.group("path");
    Field field =
        Arrays.stream(Field.values())
            .filter(known -> path.equals("call." + known.jsonName()))
            .findAny()
            .orElse(null);
    if (field == null && path.startsWith("call.")) {
      throw origin.error("{" + path + "} is not a field of a call, as {call.workspaceId} is");
    }
    return new TemplateSlot(
        List.of(path.split("\\.", -1)),
        field,
        form.group("spans") != null,
        form.group("each") != null,
        form.group("optional") != null,
        form.group("fallback"),
        form.group("early") != null || form.group("late") != null);
  }

  /** The value, with its JSON type. Null only if it is optional, or the caller spelt out a null. */
  @Nullable Object value(Call call) throws Refusal {
    Object value = field == null ? call.args() : call.get(field);
    boolean present = value != null;
    for (String key : field == null ? keys : List.<String>of()) {
      if (value != null && !(value instanceof Map<?, ?>)) {
        throw invalid("it is not inside an object");
      }
      present = Json.asObject(value).containsKey(key) || (present && value == null);
      value = Json.asObject(value).get(key);
    }
    if (!present && !optional) {
      if (fallback == null) {
        throw invalid("it is missing");
      }
      value = fallback;
    }
    return lower && value instanceof String text ? text.toLowerCase(Locale.ROOT) : value;
  }

  /** The value, or one of its elements, as text. */
  String spell(@Nullable Object value) throws Refusal {
    String text =
        switch (value) {
          case String string -> string;
          case Number _, Boolean _ -> CanonicalJson.of(value);
          case null, default -> throw invalid("it must be a string, a number or a boolean");
        };
    // Half of a surrogate pair would be sent as a question mark, which is not what was checked.
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw invalid("it is not well-formed Unicode");
    }
    return lower ? text.toLowerCase(Locale.ROOT) : text;
  }

  /** A refusal that names this slot; {@code cause} must quote no value. */
  public Refusal invalid(String cause) {
    String kind = field == null ? "argument" : "field";
    return new Refusal(
        Reason.INVALID_ARGUMENTS, kind + " '" + String.join(".", keys) + "': " + cause);
  }
}

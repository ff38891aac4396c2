package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pair of braces in a template.
 *
 * @param spans whether the value may be several segments
 * @param optional whether the need is skipped if the value is absent or null
 * @param fallback the value of an absent argument
 */
record Placeholder(
    ArgumentPath selector,
    boolean spans,
    boolean optional,
    @Nullable String fallback,
    boolean lower) {

  private static final String CALL = "call.";
  private static final String CWD = CALL + BoundFields.CWD;
  private static final String KEY = "[^\\s.\\[\\]?=|+*]++(?:\\[\\])*+";
  private static final Pattern FORM =
      Pattern.compile(
          "(?<spans>\\+)?(?<path>KEY(?:\\.KEY)*+)(?<early>\\|lower)?".replace("KEY", KEY)
              + "(?:(?<optional>\\?)|=(?<fallback>[^|]*))?(?<late>\\|lower)?");

  /** Parses the text between the braces. */
  static Placeholder parse(String text, Origin origin) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw origin.error(
          "{%s} is not a placeholder; write it like {a.b}, {+a}, {a[]}, {a?}, {a=x} or {a|lower}"
              .formatted(text));
    }
    String path = form.group("path");
    if (path.startsWith(CALL) && field(path) == null && !path.equals(CWD)) {
      throw origin.error("{" + path + "} is not a field of a call, as {call.workspaceId} is");
    }
    if (path.endsWith("[]") && form.group("fallback") != null) {
      throw origin.error("{" + text + "} gives a list a default; {" + path + "?} skips the need");
    }
    ArgumentPath selector = ArgumentPath.parse(path);
    if (selector.steps().size() > Json.MAX_DEPTH) {
      throw origin.error("a placeholder cannot reach more than " + Json.MAX_DEPTH + " deep");
    }
    return new Placeholder(
        selector,
        form.group("spans") != null,
        form.group("optional") != null,
        form.group("fallback"),
        form.group("early") != null || form.group("late") != null);
  }

  Placeholder choose(ArgumentPath list, int index) {
    return new Placeholder(selector.choose(list, index), spans, optional, fallback, lower);
  }

  /** The session's folder is no field that a call could carry, so it comes in as a default. */
  Placeholder in(Path folder) {
    return isFolder() ? new Placeholder(selector, true, false, folder.toString(), lower) : this;
  }

  /** Whether this is the session's folder, an absolute path. */
  boolean isFolder() {
    return selector.toString().equals(CWD);
  }

  /** Whether this is an argument, which can be rewritten, and not a field of the call. */
  boolean isArgument() {
    return !selector.toString().startsWith(CALL);
  }

  /** The value as the caller gave it; null if it is absent, or the list that holds it is. */
  @Nullable Object given(Call call) throws Refusal {
    if (isArgument()) {
      return read(selector, call.args());
    }
    Field field = field(selector.toString());
    return field == null ? null : call.get(field);
  }

  /** The list that {@code list} selects; null if it is absent. */
  @Nullable List<?> elements(ArgumentPath list, Call call) throws Refusal {
    return switch (read(list, call.args())) {
      case null -> null;
      case List<?> elements -> elements;
      default -> throw invalid("it must be a list");
    };
  }

  /** The text that takes this placeholder's place. */
  String text(Call call) throws Refusal {
    String text =
        switch (given(call)) {
          case String string -> string;
          case Number number -> CanonicalJson.of(number);
          case null -> absent(call);
          default -> throw invalid("it must be a string or a number");
        };
    return lower ? text.toLowerCase(Locale.ROOT) : text;
  }

  private String absent(Call call) throws Refusal {
    // A tool need not take null for its default, so neither may we.
    if (fallback == null || (isArgument() && selector.isNull(call.args()))) {
      throw missing();
    }
    return fallback;
  }

  Refusal missing() {
    return invalid("it is missing or null");
  }

  /** A refusal that names this placeholder; {@code cause} must quote no value. */
  Refusal invalid(@Nullable String cause) {
    String kind = isArgument() ? "argument" : "field";
    return new Refusal(Reason.INVALID_ARGUMENTS, kind + " '" + selector + "': " + cause);
  }

  private @Nullable Object read(ArgumentPath what, Map<String, @Nullable Object> args)
      throws Refusal {
    try {
      return what.read(args);
    } catch (IllegalArgumentException e) {
      throw invalid(e.getMessage());
    }
  }

  private static @Nullable Field field(String path) {
    return Arrays.stream(Field.values())
        .filter(field -> path.equals(CALL + field.jsonName()))
        .findAny()
        .orElse(null);
  }
}

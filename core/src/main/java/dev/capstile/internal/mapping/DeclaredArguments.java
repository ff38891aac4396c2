package dev.capstile.internal.mapping;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an argument of a write that nothing declares. Servers ignore such an argument, so a write
 * with a made-up {@code dryRun: true} would really write.
 */
public final class DeclaredArguments {
  // Both match a folded name. The second kind is a switch only with a value such as true.
  private static final Pattern DRY_RUN = Pattern.compile("(is|x)?dry(run)?(mode|only)?");
  private static final Pattern SWITCH =
      Pattern.compile(
          "(is)?(preview|simulate|simulation|whatif|noop|pretend)(mode|only)?"
              + "|(validate|check|test|plan)(mode|only)");

  private static final Pattern ON = Pattern.compile("(?i)true|yes|on|1");
  private static final Pattern OFF = Pattern.compile("(?i)false|no|off|0|null");

  private DeclaredArguments() {}

  /** Checks the top-level names against a schema. */
  public static void check(Map<String, @Nullable Object> args, Map<String, @Nullable Object> schema)
      throws Refusal {
    List<Map<String, @Nullable Object>> parts = SchemaParts.of(schema, schema);
    for (String name : args.keySet()) {
      if (parts.stream().noneMatch(part -> admits(Json.asObject(part), name))) {
        throw undeclared(name);
      }
    }
  }

  /**
   * Checks the top-level names of a tool with no schema. Nothing tells which names it knows, so
   * only two kinds are refused: a request for a dry run, and a true-or-false switch that would be
   * dropped.
   *
   * @param named the way to each value that the tool's mapping or templates name
   */
  static void checkWithoutSchema(
      Map<String, @Nullable Object> args, List<List<String>> named, SentArguments sent)
      throws Refusal {
    for (var argument : args.entrySet()) {
      String name = argument.getKey();
      Object value = argument.getValue();
      if ((asksForDryRun(name, value) || (!sent.others() && value instanceof Boolean))
          && named.stream().noneMatch(path -> path.getFirst().equals(name))) {
        throw undeclared(name);
      }
    }
  }

  private static boolean asksForDryRun(String name, @Nullable Object value) {
    String folded = ArgumentNames.fold(name);
    if (folded.equals("mode") && value instanceof String mode) {
      return DRY_RUN.matcher(ArgumentNames.fold(mode)).matches();
    }
    return DRY_RUN.matcher(folded).matches()
        ? !OFF.matcher(String.valueOf(value)).matches()
        : SWITCH.matcher(folded).matches() && ON.matcher(String.valueOf(value)).matches();
  }

  private static Refusal undeclared(String name) {
    return ArgumentNames.refusal(name, "the tool does not declare it, and might act regardless");
  }

  private static boolean admits(Map<String, @Nullable Object> schema, String name) {
    return isSchema(Json.asObject(schema.get("properties")).get(name))
        || isSchema(schema.get("additionalProperties"))
        || isSchema(schema.get("unevaluatedProperties"))
        || Json.asObject(schema.get("patternProperties")).entrySet().stream()
            .anyMatch(entry -> isSchema(entry.getValue()) && matches(entry.getKey(), name));
  }

  /** Whether this is present, and not the schema {@code false}. */
  private static boolean isSchema(@Nullable Object value) {
    return value instanceof Map<?, ?> || Boolean.TRUE.equals(value);
  }

  private static boolean matches(String pattern, String name) {
    try {
      return name.length() <= ArgumentNames.MAX_NAME
          && Pattern.compile(pattern).matcher(name).find();
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}

package dev.capstile.internal.tool;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.rules.condition.TypedArgument;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tool behind the gate.
 *
 * @param name the name that callers use, such as {@code fs__read_file}
 * @param ownName the name that the tool itself answers to
 * @param definition the tool as MCP lists it ({@code description}, {@code inputSchema} and so on),
 *     less its name
 * @param mapping what a call of it needs
 * @param mcpResults whether its results are MCP tool results, which an MCP door passes on unchanged
 */
public record GatedTool(
    String name,
    String ownName,
    Map<String, @Nullable Object> definition,
    Mapping mapping,
    boolean mcpResults,
    ToolRunner runner) {
  private static final Pattern INNER_REFERENCE =
      Pattern.compile("\"#/(?!(?:\\$defs|definitions)/[^/\"]+\")");

  /** A tool that the caller runs itself. Its calls go through {@code begin}, not {@code run}. */
  public static GatedTool external(String name, Mapping mapping) {
    ToolRunner none = call -> new ToolReply.NotReached("the gate does not run " + name);
    return new GatedTool(name, name, Map.of(), mapping, false, none);
  }

  /** The definition for callers. Its output schema admits what redacting makes of a result. */
  public Map<String, @Nullable Object> listedDefinition() {
    if (mapping.redacted().isEmpty()) {
      return definition;
    }
    Map<String, @Nullable Object> listed = new LinkedHashMap<>(definition);
    // Widening moves schemas, so a reference to anything but a named definition would break.
    listed.computeIfPresent(
        "outputSchema",
        (key, schema) ->
            INNER_REFERENCE.matcher(Json.write(schema)).find()
                ? null
                : new RedactedSchema(mapping.redacted()).widen(schema));
    return listed;
  }

  /** The same for one caller, whose rules on a capability may expect an argument to be a number. */
  public Map<String, @Nullable Object> listedDefinition(
      Function<String, Stream<TypedArgument>> ofRulesOn) {
    if (!runner.hasDerivedSchema()) {
      return listedDefinition();
    }
    Map<String, @Nullable Object> listed = new LinkedHashMap<>(listedDefinition());
    listed.computeIfPresent(
        "inputSchema",
        (key, schema) -> new TypedSchema(mapping.argumentTypes(ofRulesOn)).of(schema));
    return listed;
  }

  /** The JSON Schema that declares its arguments; empty if it has none. */
  public Map<String, @Nullable Object> inputSchema() {
    return runner.hasDerivedSchema() ? Map.of() : listedSchema();
  }

  /** The arguments that are checked and sent, of those that a caller gave. */
  public Map<String, @Nullable Object> meantArguments(Map<String, @Nullable Object> given) {
    return runner.relaysArguments() ? mapping.withoutFillers(given, listedSchema()) : given;
  }

  private Map<String, @Nullable Object> listedSchema() {
    return Json.asObject(definition.get("inputSchema"));
  }
}

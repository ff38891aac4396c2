package dev.capstile.internal.sessions;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The values in a result's trusted fields.
 *
 * @param notEchoed those that do not stand in the call's own arguments
 */
public record TrustedValues(List<String> all, List<String> notEchoed) {
  /** Longer than any address. */
  private static final int MAX_VALUE_LENGTH = 2048;

  /** Parsing more text than this would take memory that nobody has counted. */
  private static final int MAX_PARSED_LENGTH = 1 << 20;

  /** Finds them in JSON, in text that spells JSON, or in an MCP result that holds either. */
  public static TrustedValues of(
      List<ValuePath> fields,
      @Nullable Object result,
      boolean mcpResult,
      Map<String, @Nullable Object> args) {
    List<String> all =
        documents(result, mcpResult)
            .flatMap(document -> fields.stream().flatMap(field -> field.in(document)))
            .filter(value -> value instanceof String || value instanceof Number)
            .map(Object::toString)
            .filter(value -> !value.isBlank() && value.length() <= MAX_VALUE_LENGTH)
            .distinct()
            .limit(SessionState.MAX_KNOWN)
            .toList();
    String sent =
        TextValues.spelling(TextValues.namesAndLeaves(args).collect(Collectors.joining(" ")));
    return new TrustedValues(
        all, all.stream().filter(value -> !sent.contains(TextValues.spelling(value))).toList());
  }

  private static Stream<Object> documents(@Nullable Object result, boolean mcpResult) {
    if (!mcpResult) {
      return parsed(result);
    }
    return Stream.concat(
        Stream.ofNullable(Json.asObject(result).get("structuredContent")),
        ValuePath.parse("content[].text").in(result).flatMap(TrustedValues::parsed));
  }

  private static Stream<Object> parsed(@Nullable Object value) {
    try {
      return Stream.ofNullable(
          value instanceof String text && text.length() <= MAX_PARSED_LENGTH
              ? Json.freeze(Json.parse(text))
              : value);
    } catch (JacksonException | IllegalArgumentException notJson) {
      return Stream.empty();
    }
  }
}

package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.StringWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Replaces the values of named fields in one result, and in any JSON text inside it.
 *
 * <p>A name matches at any depth, through lists, and in any case style. Servers wrap the same data
 * in different ways, and a field that is missed cannot be taken back. Copies of the values that it
 * has met so far are replaced too.
 */
public final class FieldMask {
  /** What stands in place of a value. */
  public static final String MASK = "[redacted]";

  private static final String WITHHELD = "[redacted: this text may hold a redacted field]";

  /** Far longer than a field is written, and keeps long keys from being copied for each member. */
  private static final int MAX_PATH_LENGTH = 1024;

  private static final Pattern SEPARATOR = Pattern.compile("(?<=.)[_ -]");

  private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*[\\[{\"]");

  private final List<String> endings;

  /** A field's name before its value, as in YAML, XML, a query or JSON that was cut off. */
  private final Pattern label;

  /** A field's name as a cell of a table, in Markdown or CSV. */
  private final Pattern column;

  private final MaskedValues masked = new MaskedValues();
  private int changes;

  /** For one result. The fields are written like {@code card} or {@code items[].iban}. */
  public FieldMask(List<String> fields) {
    endings = fields.stream().flatMap(FieldMask::endingsOf).distinct().toList();
    String names = endings.stream().map(FieldMask::spellings).collect(joining("|", "(?iu:", ")"));
    label =
        Pattern.compile("(?<!\\w)" + names + "(?:\\\\*+[\"'])?[\"'*]{0,2}\\s*+(?:[=>]|:(?!//))");
    column =
        Pattern.compile(
            "(?m)\\|[ *]*+NAME[ *]*+\\||^\"?NAME\"?[,;\\t](?! )|[,;\\t]\"?NAME\"?(?:[,;\\t]|$)"
                .replace("NAME", names));
  }

  /** The form in which a member's name is compared, so that {@code card_id} is {@code cardId}. */
  public static String fold(String name) {
    return SEPARATOR.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** People also write {@code result.card} for {@code card}, and {@code items.0} for a list. */
  private static Stream<String> endingsOf(String field) {
    String path = field.replace("[]", "").replaceFirst("^\\.", "");
    String plain =
        path.replaceFirst("^(?:result\\.)?(?:structuredContent\\.)?", "")
            .replaceAll("\\.\\d++(?=\\.)", "");
    return Stream.of(below("", path), below("", plain));
  }

  /** A pattern for the last name of a path, with or without separators. */
  private static String spellings(String ending) {
    return ending
        .substring(ending.lastIndexOf('.') + 1)
        .codePoints()
        .mapToObj(letter -> Pattern.quote(Character.toString(letter)))
        .collect(joining("[_ -]?"));
  }

  /** A JSON value with the fields masked. */
  public @Nullable Object value(@Nullable Object value) {
    return value(value, "");
  }

  /**
   * Text that stands beside the values masked so far. JSON is masked field by field. Other text
   * loses those values, and is withheld whole if it seems to label one of the fields.
   */
  public String text(String text) {
    return asJson(text, "").orElseGet(() -> plain(text));
  }

  private @Nullable Object value(@Nullable Object value, String path) {
    return switch (value) {
      case String text -> inner(text, path);
      case List<?> list -> list.stream().<@Nullable Object>map(item -> value(item, path)).toList();
      case Map<?, ?> object -> members(object, path);
      case RawJson raw -> {
        byte[] bytes = asJson(raw.toString(), path).orElse("[]").getBytes(UTF_8);
        yield new RawJson(bytes, 0, bytes.length);
      }
      case Number number when isCopy(number.toString()) -> MASK;
      case null, default -> value;
    };
  }

  private Map<String, @Nullable Object> members(Map<?, ?> object, String path) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    object.forEach(
        (key, member) -> {
          String inner = below(path, key.toString());
          if (isNamed(inner)) {
            try (JsonParser in = Json.MAPPER.createParser(JsonBytes.of(member))) {
              in.nextToken();
              skip(in);
            }
            kept.put(key.toString(), MASK);
          } else {
            kept.put(name(key.toString()), value(member, inner));
          }
        });
    return Collections.unmodifiableMap(kept);
  }

  /** A string inside JSON. It may be JSON itself, or the same text that stands beside it. */
  private String inner(String text, String path) {
    String result = asJson(text, path).orElseGet(() -> plain(text));
    changes += result.equals(text) ? 0 : 1;
    return result;
  }

  private String plain(String text) {
    boolean labelled =
        label.matcher(text).find()
            || ((text.contains("\n") || text.contains("|")) && column.matcher(text).find());
    return labelled ? WITHHELD : masked.removeFrom(text).orElse(WITHHELD);
  }

  /** A member's name, which may be a value too, as in a map by card number. */
  private String name(String name) {
    return isCopy(name) ? MASK : name;
  }

  private boolean isCopy(String whole) {
    boolean copy = masked.isLong(whole);
    changes += copy ? 1 : 0;
    return copy;
  }

  /** Empty unless the text is one JSON value or several. Unchanged if it has none of the fields. */
  private Optional<String> asJson(String text, String path) {
    if (!JSON_START.matcher(text).lookingAt()) {
      return Optional.empty();
    }
    int before = changes;
    var lines = new StringJoiner("\n");
    try (JsonParser in =
        Json.MAPPER.createParser(text.substring(text.charAt(0) == '\uFEFF' ? 1 : 0))) {
      while (in.nextToken() != null) {
        var line = new StringWriter();
        try (JsonGenerator out = Json.MAPPER.createGenerator(line)) {
          copy(in, out, path);
        }
        lines.add(line.toString());
      }
    } catch (JacksonException notJson) {
      return Optional.empty();
    }
    return Optional.of(changes == before ? text : lines.toString());
  }

  /** Copies the value at the parser's token, which keeps a large text from becoming a tree. */
  private void copy(JsonParser in, JsonGenerator out, String path) {
    switch (in.currentToken()) {
      case START_OBJECT -> {
        out.writeStartObject();
        while (in.nextToken() != JsonToken.END_OBJECT) {
          String inner = below(path, in.currentName());
          out.writeName(name(in.currentName()));
          in.nextToken();
          if (isNamed(inner)) {
            skip(in);
            out.writeString(MASK);
          } else {
            copy(in, out, inner);
          }
        }
        out.writeEndObject();
      }
      case START_ARRAY -> {
        out.writeStartArray();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          copy(in, out, path);
        }
        out.writeEndArray();
      }
      case VALUE_STRING -> out.writeString(inner(in.getString(), path));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        if (isCopy(in.getString())) {
          out.writeString(MASK);
        } else {
          out.writeNumber(in.getString());
        }
      }
      default -> out.copyCurrentEvent(in);
    }
  }

  /** Passes over the value at the parser's token, and remembers the texts and numbers in it. */
  private void skip(JsonParser in) {
    changes++;
    int depth = 0;
    do {
      JsonToken token = in.currentToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
        masked.add(in.getString());
      }
    } while (depth > 0 && in.nextToken() != null);
  }

  private boolean isNamed(String path) {
    return endings.stream().anyMatch(path::endsWith);
  }

  /** The names on the way to a member, each after a dot. Only its end is compared, and kept. */
  private static String below(String path, String name) {
    String longer = path + "." + fold(name);
    return longer.substring(Math.max(0, longer.length() - MAX_PATH_LENGTH));
  }
}

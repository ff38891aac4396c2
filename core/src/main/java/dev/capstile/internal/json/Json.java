package dev.capstile.internal.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NumericIntNode;
import tools.jackson.databind.node.NumericNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.node.StringNode;

/** Reads, writes and copies JSON without rounding a number or choosing between duplicate keys. */
public final class Json {
  /** The deepest nesting that is accepted; no real schema comes near, and stacks stay small. */
  public static final int MAX_DEPTH = 200;

  /** The largest message that is accepted: a 12 MB file comes from a file server as 24 MB. */
  public static final int MAX_BYTES = 32 * 1024 * 1024;

  /** The one mapper, set up as this class promises. */
  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxStringLength(MAX_BYTES)
                          .build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private Json() {}

  /**
   * Reads one value.
   *
   * @throws JacksonException if the text is not JSON; its message may quote the text
   */
  public static @Nullable Object parse(String text) {
    return MAPPER.readValue(text, Object.class);
  }

  /** Writes a value on one line. */
  public static String write(@Nullable Object value) {
    var text = new ChunkedText();
    MAPPER.writeValue(text, value);
    return text.toString();
  }

  /** A value as a new tree. Strings and {@link RawJson} are shared, not copied. */
  public static JsonNode tree(@Nullable Object value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (value) {
      case null -> nodes.nullNode();
      case String text -> nodes.stringNode(text);
      case Boolean truth -> nodes.booleanNode(truth);
      case Integer number -> nodes.numberNode(number);
      case Long number -> nodes.numberNode(number);
      case BigDecimal number -> nodes.numberNode(number);
      case RawJson raw -> nodes.pojoNode(raw);
      case List<?> list -> {
        ArrayNode array = nodes.arrayNode(list.size());
        list.forEach(element -> array.add(tree(element)));
        yield array;
      }
      case Map<?, ?> map -> {
        ObjectNode object = nodes.objectNode();
        map.forEach((key, member) -> object.set(String.valueOf(key), tree(member)));
        yield object;
      }
      default -> MAPPER.valueToTree(value);
    };
  }

  /** The reverse of {@link #tree}: a tree as new maps and lists. */
  public static @Nullable Object plain(JsonNode tree) {
    return switch (tree) {
      case StringNode text -> text.stringValue();
      case BooleanNode truth -> truth.booleanValue();
      case NumericIntNode whole -> whole.numberValue();
      case NumericNode number -> number.decimalValue();
      case POJONode wrapped -> wrapped.getPojo();
      case ArrayNode array -> {
        List<@Nullable Object> list = new ArrayList<>(array.size());
        array.forEach(element -> list.add(plain(element)));
        yield list;
      }
      case ObjectNode object -> {
        Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(object.size());
        object.forEachEntry((key, member) -> map.put(key, plain(member)));
        yield map;
      }
      default -> null;
    };
  }

  /**
   * Counts the keys, values and brackets in a text, without building any of them.
   *
   * @throws JacksonException if the text is not JSON
   */
  public static long countTokens(byte[] bytes) {
    long tokens = 0;
    try (JsonParser parser = MAPPER.createParser(bytes)) {
      while (parser.nextToken() != null) {
        LargeJson.letOthersRun(tokens++);
      }
    }
    return tokens;
  }

  /** The same count, of a tree that has been built. */
  public static long countTokens(JsonNode tree) {
    if (!tree.isContainer()) {
      return 1;
    }
    long tokens = 2L + (tree.isObject() ? tree.size() : 0);
    for (JsonNode member : tree) {
      tokens += countTokens(member);
    }
    return tokens;
  }

  /** The length of the byte order mark with which UTF-8 text starts; 0 if it has none. */
  public static int bomLength(byte[] text) {
    boolean marked = Arrays.equals(text, 0, Math.min(text.length, BOM.length), BOM, 0, BOM.length);
    return marked ? BOM.length : 0;
  }

  /**
   * A deep, unmodifiable copy. Records, beans and Jackson trees become maps and lists.
   *
   * @throws IllegalArgumentException if the value has no JSON form or is nested too deeply
   */
  public static @Nullable Object freeze(@Nullable Object value) {
    return freeze(value, 0);
  }

  /** As {@link #freeze(Object)}, for an object. */
  public static Map<String, @Nullable Object> freezeObject(
      Map<?, ? extends @Nullable Object> object) {
    return freezeObject(object, 0);
  }

  /** The value as a JSON object, or an empty one if it is anything else. */
  @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
  public static Map<String, @Nullable Object> asObject(@Nullable Object value) {
    if (value instanceof RawJson raw && !raw.isArray()) {
      return asObject(raw.members());
    }
    return value instanceof Map<?, ?>
        ? (Map<String, @Nullable Object>) value
        : Collections.emptyMap();
  }

  /** The member that a dotted name such as {@code a.b} leads to; null if there is none. */
  public static @Nullable Object at(@Nullable Object value, String name) {
    Object member = value;
    for (String step : name.split("\\.", -1)) {
      member = asObject(member).get(step);
    }
    return member;
  }

  /** Every value at any depth that is no object, list or null. */
  public static Stream<Object> leaves(@Nullable Object value) {
    return switch (value) {
      case null -> Stream.empty();
      case Map<?, ?> object -> object.values().stream().flatMap(Json::leaves);
      case List<?> list -> list.stream().flatMap(Json::leaves);
      default -> Stream.of(value);
    };
  }

  /** What a schema's {@code $ref} names within its own document; null if it names nothing there. */
  public static @Nullable Object referenced(
      Map<String, @Nullable Object> document, Map<String, @Nullable Object> schema) {
    if (!(schema.get("$ref") instanceof String ref && ref.startsWith("#/"))) {
      return null;
    }
    Object target = document;
    for (String key : ref.substring(2).split("/", -1)) {
      target = asObject(target).get(key);
    }
    return target;
  }

  private static @Nullable Object freeze(@Nullable Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("JSON is nested more than " + MAX_DEPTH + " deep");
    }
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Long
        || value instanceof BigInteger
        || value instanceof BigDecimal) {
      return value;
    }
    return switch (value) {
      case Number number -> new BigDecimal(number.toString());
      case Map<?, ?> object -> freezeObject(object, depth);
      case Collection<?> elements -> {
        List<@Nullable Object> copy = new ArrayList<>(elements.size());
        elements.forEach(element -> copy.add(freeze(element, depth + 1)));
        yield Collections.unmodifiableList(copy);
      }
      default -> freeze(toPlainValue(value), depth + 1);
    };
  }

  private static Map<String, @Nullable Object> freezeObject(
      Map<?, ? extends @Nullable Object> object, int depth) {
    Map<String, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(object.size());
    object.forEach(
        (key, value) -> {
          if (!(key instanceof String name)) {
            throw new IllegalArgumentException("the keys of a JSON object must be strings");
          }
          copy.put(name, freeze(value, depth + 1));
        });
    return Collections.unmodifiableMap(copy);
  }

  private static @Nullable Object toPlainValue(Object value) {
    try {
      return parse(write(value));
    } catch (JacksonException e) {
      throw new IllegalArgumentException(value.getClass().getName() + " has no JSON form", e);
    }
  }
}

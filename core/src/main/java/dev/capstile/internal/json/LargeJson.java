package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * Parses a large message within the {@link MemoryBudget}. Each value that it builds is paid for.
 * Parts that the gate only passes on stay {@link RawJson} if they have very many values.
 */
public final class LargeJson {
  /** As a tree this many take about a megabyte, which is cheap enough. */
  private static final int MANY_TOKENS = 10_000;

  /** Tokens are paid for in lots, to take the budget's lock less often. */
  private static final int LOT = 1024;

  /** Duplicates are found as the tree is built. The parser would keep every key of a raw part. */
  private static final JsonFactory FACTORY =
      Json.MAPPER
          .tokenStreamFactory()
          .rebuild()
          .disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
          .build();

  private final byte[] bytes;
  private final Predicate<String> passedOn;
  private final MemoryBudget.Reservation memory;
  private long tokens;

  private LargeJson(byte[] bytes, Predicate<String> passedOn, MemoryBudget.Reservation memory) {
    this.bytes = bytes;
    this.passedOn = passedOn;
    this.memory = memory;
  }

  /**
   * Reads one value in UTF-8.
   *
   * @param passedOn whether the part at a path, such as {@code /result/content}, may stay raw. It
   *     is asked about the whole, whose path is empty, and about members up to two deep.
   * @throws JacksonException if the bytes are not JSON
   */
  public static JsonNode tree(
      byte[] bytes, Predicate<String> passedOn, MemoryBudget.Reservation memory) throws OverBudget {
    requireUtf8(bytes);
    int from = Json.bomLength(bytes);
    return new LargeJson(bytes, passedOn, memory).whole(from, bytes.length - from, "");
  }

  /** As {@link #tree}, but gives maps and lists. */
  public static @Nullable Object value(
      byte[] bytes, Predicate<String> passedOn, MemoryBudget.Reservation memory) throws OverBudget {
    return Json.plain(tree(bytes, passedOn, memory));
  }

  /** The members of an object that has been read before, and whose memory is reserved. */
  static Object shallow(byte[] bytes, int from, int length) {
    var unlimited = new MemoryBudget(Long.MAX_VALUE / 2).reserve(LargeJson.class);
    try {
      var reader = new LargeJson(bytes, path -> !path.isEmpty(), unlimited);
      return Json.asObject(Json.plain(reader.whole(from, length, "")));
    } catch (OverBudget e) {
      throw new IllegalStateException(e);
    }
  }

  static JsonParser parser(byte[] bytes, int from, int length) {
    return FACTORY.createParser(ObjectReadContext.empty(), bytes, from, length);
  }

  /** Virtual threads are not preempted, so a long loop on one would hold up other calls. */
  @SuppressWarnings("ThreadPriorityCheck") // Nothing relies on it but fairness.
  public static void letOthersRun() {
    Thread.yield();
  }

  /** The same, now and then in a loop over tokens. */
  static void letOthersRun(long count) {
    if (count % 65_536 == 65_535) {
      letOthersRun();
    }
  }

  private JsonNode whole(int from, int length, @Nullable String path) throws OverBudget {
    try (JsonParser in = parser(bytes, from, length)) {
      in.nextToken();
      JsonNode value = node(in, from, path);
      if (in.nextToken() != null) {
        throw new StreamReadException(in, "Trailing token");
      }
      return value;
    }
  }

  /** The value that starts at the parser's token. {@code path} is null where none may stay raw. */
  private JsonNode node(JsonParser in, int offset, @Nullable String path) throws OverBudget {
    JsonToken token = in.currentToken();
    if (token == null) {
      throw new StreamReadException(in, "No content");
    }
    if (token.isStructStart() && path != null && passedOn.test(path)) {
      return rawIfMany(in, offset);
    }
    payForToken();
    return switch (token) {
      case START_OBJECT -> object(in, offset, path);
      case START_ARRAY -> array(in, offset);
      case VALUE_STRING -> {
        var text = new ChunkedText();
        in.readString(text);
        yield Json.tree(text.toString());
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Json.tree(in.getNumberValueExact());
      case VALUE_TRUE, VALUE_FALSE -> Json.tree(in.getBooleanValue());
      default -> Json.tree(null);
    };
  }

  private ObjectNode object(JsonParser in, int offset, @Nullable String path) throws OverBudget {
    boolean nearTop = path != null && in.streamReadContext().getNestingDepth() <= 2;
    ObjectNode object = Json.MAPPER.createObjectNode();
    for (String key; (key = in.nextName()) != null; ) {
      payForToken();
      in.nextToken();
      if (object.replace(key, node(in, offset, nearTop ? path + "/" + key : null)) != null) {
        throw new StreamReadException(in, "Duplicate key");
      }
    }
    payForToken();
    return object;
  }

  private ArrayNode array(JsonParser in, int offset) throws OverBudget {
    ArrayNode array = Json.MAPPER.createArrayNode();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      array.add(node(in, offset, null));
    }
    payForToken();
    return array;
  }

  private JsonNode rawIfMany(JsonParser in, int offset) throws OverBudget {
    int from = (int) in.currentTokenLocation().getByteOffset();
    long count = 0;
    for (int open = 1; open > 0; letOthersRun(count++)) {
      JsonToken token = in.nextToken();
      open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
    int length = (int) in.currentLocation().getByteOffset() - from;
    return count > MANY_TOKENS
        ? new POJONode(new RawJson(bytes, offset + from, length))
        : whole(offset + from, length, null);
  }

  private void payForToken() throws OverBudget {
    letOthersRun(tokens);
    if (++tokens % LOT == 0) {
      memory.add((long) LOT * MemoryBudget.PER_TOKEN);
    }
  }

  /** Jackson accepts overlong forms, and does not look closely at the strings that it skips. */
  private static void requireUtf8(byte[] bytes) {
    try (Reader text = new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder())) {
      text.transferTo(Writer.nullWriter());
    } catch (IOException e) {
      throw JacksonIOException.construct(e);
    }
  }
}

package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * An array or object of very many values in a tool's result, kept as the text in which it came. As
 * lists and maps it would take some thirty times the memory. It is valid JSON, and is written out
 * like any other value.
 */
public final class RawJson extends JacksonSerializable.Base {
  private final byte[] bytes;
  private final int from;
  private final int length;

  RawJson(byte[] bytes, int from, int length) {
    this.bytes = bytes;
    this.from = from;
    this.length = length;
  }

  /** The elements of two arrays, of which either may be raw, in one array. */
  public static RawJson concat(Object first, Object second) {
    byte[] head = JsonBytes.of(first);
    byte[] tail = JsonBytes.of(second);
    byte[] both = Arrays.copyOf(head, head.length + tail.length - 1);
    both[head.length - 1] = (byte) (head.length == 2 || tail.length == 2 ? ' ' : ',');
    System.arraycopy(tail, 1, both, head.length, tail.length - 1);
    return new RawJson(both, 0, both.length);
  }

  /** Its size in bytes. */
  public int length() {
    return length;
  }

  /** Whether it is an array, and not an object. */
  public boolean isArray() {
    return bytes[from] == '[';
  }

  /**
   * Applies {@code change} to the text of each key, string and number. A number that it changes
   * becomes a string.
   */
  public RawJson mapText(UnaryOperator<String> change) {
    if (!isChangedBy(change)) {
      return this;
    }
    byte[] changed = JsonBytes.of(new Changed(this, change));
    return new RawJson(changed, 0, changed.length);
  }

  /** Its members as a map, in which those with very many values stay raw. */
  Object members() {
    return LargeJson.shallow(bytes, from, length);
  }

  @Override
  public void serialize(JsonGenerator out, SerializationContext context) {
    out.writeRawValue("");
    char[] part = new char[8192];
    try (Reader text =
        new InputStreamReader(new ByteArrayInputStream(bytes, from, length), UTF_8)) {
      for (int count; (count = text.read(part)) >= 0; ) {
        // A message must stay on one line. In valid JSON a line end can only be between tokens.
        for (int i = 0; i < count; i++) {
          part[i] = part[i] == '\n' || part[i] == '\r' ? ' ' : part[i];
        }
        out.writeRaw(part, 0, count);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void serializeWithType(
      JsonGenerator out, SerializationContext context, TypeSerializer type) {
    serialize(out, context);
  }

  @Override
  public String toString() {
    return Json.write(this);
  }

  private boolean isChangedBy(UnaryOperator<String> change) {
    try (JsonParser in = LargeJson.parser(bytes, from, length)) {
      for (long count = 0; in.nextToken() != null; count++) {
        LargeJson.letOthersRun(count);
        String text = in.getString();
        if (hasText(in.currentToken()) && !change.apply(text).equals(text)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasText(JsonToken token) {
    return token == JsonToken.PROPERTY_NAME || token == JsonToken.VALUE_STRING || token.isNumeric();
  }

  /** Writes raw JSON token by token, with a change applied to its texts. */
  private static final class Changed extends JacksonSerializable.Base {
    private final RawJson source;
    private final UnaryOperator<String> change;

    Changed(RawJson source, UnaryOperator<String> change) {
      this.source = source;
      this.change = change;
    }

    @Override
    public void serialize(JsonGenerator out, SerializationContext context) {
      try (JsonParser in = LargeJson.parser(source.bytes, source.from, source.length)) {
        for (long count = 0; in.nextToken() != null; count++) {
          LargeJson.letOthersRun(count);
          copyToken(in, out);
        }
      }
    }

    @Override
    public void serializeWithType(
        JsonGenerator out, SerializationContext context, TypeSerializer type) {
      serialize(out, context);
    }

    private void copyToken(JsonParser in, JsonGenerator out) {
      JsonToken token = in.currentToken();
      if (!hasText(token)) {
        out.copyCurrentEvent(in);
        return;
      }
      String text = change.apply(in.getString());
      if (token == JsonToken.PROPERTY_NAME) {
        out.writeName(text);
      } else if (token.isNumeric() && text.equals(in.getString())) {
        out.writeNumber(text);
      } else {
        out.writeString(text);
      }
    }
  }
}

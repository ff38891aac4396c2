package dev.capstile.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The headers of Streamable HTTP, and how a stateless request repeats its body in them. */
public final class McpHeaders {
  public static final String SESSION = "Mcp-Session-Id";
  public static final String VERSION = "MCP-Protocol-Version";
  public static final String METHOD = "Mcp-Method";
  public static final String NAME = "Mcp-Name";
  public static final String EVENT_STREAM = "text/event-stream";

  private static final String OPEN = "=?base64?";
  private static final String CLOSE = "?=";
  private static final Pattern PLAIN = Pattern.compile("([!-~]([ -~]*[!-~])?)?");

  private McpHeaders() {}

  /** The revision that a stateless request names; a missing node in a stateful one. */
  public static JsonNode version(JsonNode params) {
    return params.path("_meta").path(StatelessEra.VERSION_KEY);
  }

  /**
   * The headers of a stateless request, each with the part of the body that it repeats. A header
   * whose value is no string, number or boolean is not to be sent.
   *
   * @param schemas a tool's input schema by its name; a missing node if it is not known
   */
  public static Map<String, JsonNode> repeating(
      String method, JsonNode params, Function<String, JsonNode> schemas) {
    Map<String, JsonNode> headers = new LinkedHashMap<>();
    headers.put(VERSION, version(params));
    headers.put(METHOD, StringNode.valueOf(method));
    switch (method) {
      case Mcp.CALL_TOOL -> {
        headers.put(NAME, params.path("name"));
        JsonNode schema = schemas.apply(params.path("name").stringValue(""));
        ParamHeaders.collect(schema, params.path("arguments"), headers::put);
      }
      case Mcp.GET_PROMPT -> headers.put(NAME, params.path("name"));
      case Mcp.READ_RESOURCE -> headers.put(NAME, params.path("uri"));
      default -> {}
    }
    return headers;
  }

  /** Whether a header can repeat this value. */
  public static boolean isRepeated(JsonNode value) {
    return value.isString() || value.isNumber() || value.isBoolean();
  }

  /** A value as a header spells it: visible ASCII, whatever it holds. */
  public static String encode(JsonNode value) {
    String text = value.canConvertToLong() ? Long.toString(value.longValue()) : value.asString();
    return PLAIN.matcher(text).matches() && !isWrapped(text)
        ? text
        : OPEN + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + CLOSE;
  }

  /** Whether a header says what the body does. Numbers are compared by their value. */
  public static boolean says(String name, String header, JsonNode value) {
    if (!isRepeated(value) || !header.chars().allMatch(c -> c == '\t' || (c >= ' ' && c <= '~'))) {
      return false;
    }
    try {
      boolean wrapped = isWrapped(header) && !name.equals(VERSION) && !name.equals(METHOD);
      byte[] said = wrapped ? unwrap(header) : header.getBytes(UTF_8);
      return value.isNumber()
          ? new BigDecimal(new String(said, UTF_8)).compareTo(value.decimalValue()) == 0
          : Arrays.equals(said, value.asString().getBytes(UTF_8));
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }

  private static byte[] unwrap(String header) {
    String base64 = header.substring(OPEN.length(), header.length() - CLOSE.length());
    if (base64.length() % 4 != 0) {
      throw new IllegalArgumentException("the padding is missing");
    }
    return Base64.getDecoder().decode(base64);
  }

  private static boolean isWrapped(String text) {
    return text.length() >= OPEN.length() + CLOSE.length()
        && text.startsWith(OPEN)
        && text.endsWith(CLOSE);
  }
}

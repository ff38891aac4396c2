package dev.capstile.internal.tool;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.text.FieldText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The answers that prove that a server turned a call away without running it. Such a call is {@link
 * Reply.NotReached}, so the same write can be sent again once the cause is mended.
 */
public final class RejectionCodes {
  /** MCP's error for a call that can run only after the user has visited a URL. */
  public static final int URL_REQUIRED = -32042;

  /**
   * Statuses about the request's address, credential, form or rate. Left out are those that servers
   * also send after their handler has run: 307 and 406, 408 for a slow handler, and the general
   * ones such as 400, 404, 409 and 422.
   */
  private static final Set<Integer> STATUSES =
      Set.of(
          301, 308, 401, 403, 405, 407, 411, 412, 413, 414, 415, 417, 421, 425, 426, 428, 429, 431);

  /**
   * JSON-RPC's parse error, invalid request, unknown method and invalid parameters; and MCP's
   * header mismatch, missing capability and unsupported version.
   */
  private static final Set<Integer> CODES =
      Set.of(-32700, -32600, -32601, -32602, -32020, -32021, -32022, URL_REQUIRED);

  /** The TypeScript SDK also answers "invalid parameters" if it dislikes what a tool returned. */
  private static final Pattern ABOUT_THE_RESULT =
      Pattern.compile(
          "(?i)invalid (?:tools/call|task creation|tool) result|output validation"
              + "|structured content|output schema");

  private RejectionCodes() {}

  /** Whether an HTTP status proves that the call did not run. */
  public static boolean byStatus(int status) {
    return STATUSES.contains(status);
  }

  /** Whether a JSON-RPC error proves that the call did not run. */
  public static boolean byError(int code, String text) {
    return CODES.contains(code) && !blamesResult(code, text);
  }

  /** Whether an error has the code of a rejection, but says that the tool ran and gave a result. */
  public static boolean blamesResult(int code, String text) {
    return code != URL_REQUIRED && CODES.contains(code) && ABOUT_THE_RESULT.matcher(text).find();
  }

  /** The reply for a JSON-RPC error that a framework's MCP client reports, if it is a rejection. */
  public static Optional<ToolReply> ofError(
      String tool, int code, String text, @Nullable Object data) {
    String message =
        "the server of %s answered with error %d: %s (nothing ran)"
            .formatted(tool, code, FieldText.clip(text));
    return byError(code, text)
        ? Optional.of(new ToolReply.NotReached(message + urlAdvice(code, data)))
        : Optional.empty();
  }

  /** What to add to an error's text so that it names the URLs in its data; empty if it has none. */
  public static String urlAdvice(int code, @Nullable Object data) {
    if (code != URL_REQUIRED || !(Json.asObject(data).get("elicitations") instanceof List<?> all)) {
      return "";
    }
    List<String> urls =
        all.stream()
            .map(one -> Json.asObject(one).get("url") instanceof String url ? url : "")
            .filter(url -> !url.isEmpty())
            .toList();
    return urls.isEmpty()
        ? ""
        : " Ask the user to open "
            + String.join(" and ", urls)
            + " and then send the same call again.";
  }
}

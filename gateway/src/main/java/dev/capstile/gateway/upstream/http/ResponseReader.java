package dev.capstile.gateway.upstream.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.process.Redactor;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.LargeJson;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.internal.tool.ToolReply;
import java.util.Locale;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Says no more of a request's effect than its response proves.
 *
 * @param alwaysJson whether a success is JSON whatever its {@code Content-Type} says
 */
public record ResponseReader(Redactor redactor, boolean alwaysJson) {

  ToolReply of(
      String subject,
      int status,
      @Nullable String contentType,
      byte[] body,
      MemoryBudget.Reservation memory)
      throws OverBudget {
    String answered = answered(subject, status);
    ContentType type = ContentType.parseLenient(contentType);
    if (status / 100 == 2) {
      try {
        boolean json =
            alwaysJson
                || (type != null && type.getMimeType().toLowerCase(Locale.ROOT).endsWith("json"));
        return new ToolReply.Done(json || body.length == 0 ? json(body, memory) : text(type, body));
      } catch (JacksonException e) {
        return new ToolReply.Lost(answered + ", but not with valid JSON", null);
      }
    }
    return notDone(
        answered,
        status,
        isRefusal(status) || RejectionCodes.byStatus(status) ? failure(type, body, memory) : null);
  }

  /** The status alone says how the call ended, when there is no room for the body. */
  ToolReply withoutBody(String subject, int status, OverBudget why) {
    return status / 100 == 2
        ? new ToolReply.Done(new OmittedResult(why.about("its result")))
        : notDone(answered(subject, status) + " (" + why.about("its body") + ")", status, null);
  }

  private static String answered(String subject, int status) {
    return subject
        + " answered with status "
        + status
        + (status / 100 == 3 ? ", and that redirect is not followed" : "");
  }

  private static ToolReply notDone(String answered, int status, @Nullable Object body) {
    if (RejectionCodes.byStatus(status)) {
      // Kept as a failure, it would be replayed to the retry that follows once its cause is gone.
      String when = status == HttpStatus.SC_TOO_MANY_REQUESTS ? "later" : "once that is mended";
      return new ToolReply.NotReached(
          answered + " and did nothing; send the same call again " + when, body);
    }
    return isRefusal(status)
        ? new ToolReply.Failed(answered, body)
        : new ToolReply.Lost(answered, null);
  }

  /**
   * A 302 or 303 is how many servers answer a write that worked, and some send 408 when their own
   * handler is slow. The redirects here ask for the request to be made elsewhere instead.
   */
  public static boolean isRefusal(int status) {
    return switch (status) {
      case 301, 307, 308 -> true;
      case 408 -> false;
      default -> status / 100 == 4;
    };
  }

  private @Nullable Object failure(
      @Nullable ContentType type, byte[] body, MemoryBudget.Reservation memory) throws OverBudget {
    try {
      return redactor.maskJson(json(body, memory));
    } catch (JacksonException e) {
      return redactor.mask(text(type, body));
    }
  }

  private static @Nullable Object json(byte[] body, MemoryBudget.Reservation memory)
      throws OverBudget {
    if (body.length > MemoryBudget.SMALL_BYTES) {
      return LargeJson.value(body, String::isEmpty, memory);
    }
    return body.length == 0 ? null : Json.MAPPER.readValue(body, Object.class);
  }

  private static String text(@Nullable ContentType type, byte[] body) {
    return new String(body, ContentType.getCharset(type, UTF_8));
  }
}

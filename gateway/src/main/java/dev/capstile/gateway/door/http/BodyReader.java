package dev.capstile.gateway.door.http;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.text.Utf8;
import java.nio.charset.CharacterCodingException;
import java.util.function.IntConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/**
 * Reads a request's JSON within the limits, whatever its content type says. Memory is charged as
 * the bytes arrive, so announcing a large body takes none from others. No message quotes the body.
 */
record BodyReader(int maxBytes) {
  /** Chunk sizes, line ends and reading ahead, which the meter cannot tell from the body. */
  private static final int FRAMING = 64 << 10;

  /** A body this short makes a small tree, so it is charged after parsing and is read only once. */
  private static final int SHORT_BODY = 2048;

  JsonNode read(HttpRequestContext http, CallsInFlight.Share share) throws Refusal {
    byte[] bytes = receive(http, share);
    try {
      if (bytes.length > SHORT_BODY) {
        share.takeMemory(MemoryBudget.PER_TOKEN * Json.countTokens(bytes));
        return Json.MAPPER.readTree(Utf8.decode(bytes));
      }
      JsonNode tree = Json.MAPPER.readTree(Utf8.decode(bytes));
      share.takeMemory(MemoryBudget.PER_TOKEN * Json.countTokens(tree));
      return tree;
    } catch (CharacterCodingException e) {
      throw invalid("is not UTF-8");
    } catch (StreamConstraintsException e) {
      throw invalid(
          "is nested more than "
              + Json.MAX_DEPTH
              + " deep, or has a number or key that is too long");
    } catch (JacksonException e) {
      boolean duplicate = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate");
      throw invalid((duplicate ? "has the same key twice" : "is not valid JSON") + position(e));
    } catch (NumberFormatException e) {
      throw invalid("has a number that is out of range");
    }
  }

  byte[] receive(HttpRequestContext http, CallsInFlight.Share share) throws Refusal {
    if (http.request().headers().contentLength().orElse(0) > maxBytes) {
      throw tooLarge();
    }
    byte[] bytes;
    try {
      bytes = http.readBody(maxBytes + 1, new Meter(share));
    } catch (Stopped stopped) {
      throw stopped.refusal;
    } catch (RuntimeException e) {
      throw invalid("was cut short, came too slowly, or is badly chunked");
    }
    if (bytes.length > maxBytes) {
      throw tooLarge();
    }
    return bytes;
  }

  private static String position(JacksonException e) {
    TokenStreamLocation at = e.getLocation();
    return at == null || at.getLineNr() < 1
        ? ""
        : ", near line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
  }

  private Refusal tooLarge() {
    return new Refusal(Reason.TOO_LARGE, "the body is over " + maxBytes + " bytes");
  }

  private static Refusal invalid(String predicate) {
    return new Refusal(Reason.INVALID_ARGUMENTS, "the body " + predicate);
  }

  /** Counts at the socket, because Helidon holds a whole chunk before it hands over any of it. */
  private final class Meter implements IntConsumer {
    private final CallsInFlight.Share share;
    private long total;

    Meter(CallsInFlight.Share share) {
      this.share = share;
    }

    @Override
    public void accept(int bytes) {
      total += bytes;
      if (total > (long) maxBytes + FRAMING) {
        throw new Stopped(tooLarge());
      }
      try {
        share.takeMemory((long) MemoryBudget.PER_REQUEST_BYTE * bytes);
      } catch (Refusal refusal) {
        throw new Stopped(refusal);
      }
    }
  }

  /** Carries a refusal out through Helidon's reader. */
  private static final class Stopped extends RuntimeException {
    private final Refusal refusal;

    Stopped(Refusal refusal) {
      super(null, null, false, false);
      this.refusal = refusal;
    }
  }
}

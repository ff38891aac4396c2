package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import io.helidon.http.Header;
import io.helidon.http.HeaderName;
import io.helidon.http.HeaderNames;
import io.helidon.http.Headers;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The contract's fields as request headers. A field that is given twice must say the same. */
final class ContractHeaders {
  private static final String PREFIX = "x-capstile-";
  private static final String KEY = "idempotency-key";
  private static final String ENCODING =
      "must be ASCII, with % and all else percent-encoded as UTF-8";
  private static final HeaderName TRACEPARENT = HeaderNames.create(Traceparent.KEY);
  private static final String TRACE_ID = Field.TRACE_ID.jsonName();

  /** The member that each header gives, by the header's name in lower case. */
  static final Map<String, String> MEMBERS = members();

  private ContractHeaders() {}

  /** Puts what the headers say into the body's contract. */
  static void addTo(ObjectNode contract, Headers headers) throws Refusal {
    for (Header header : headers) {
      String name = header.headerName().lowerCase();
      String member = MEMBERS.get(name);
      if (member != null) {
        for (String value : header.allValues()) {
          merge(contract, member, name, value.strip());
        }
      } else if (name.startsWith(PREFIX)) {
        throw invalid(
            name.substring(0, Math.min(name.length(), 64)), "is not part of the contract");
      }
    }
    // Tracing libraries add this header by themselves, so it yields to an id that was chosen.
    if (isUnset(contract.path(TRACE_ID))) {
      parent(headers).ifPresent(span -> contract.put(TRACE_ID, span.traceId()));
    }
  }

  /** The caller's own span. */
  static Optional<Traceparent> parent(Headers headers) {
    for (String value : headers.all(TRACEPARENT, List::of)) {
      Optional<Traceparent> span = Traceparent.parse(value);
      if (span.isPresent()) {
        return span;
      }
    }
    return Optional.empty();
  }

  private static boolean isUnset(JsonNode given) {
    return JsonTrees.isAbsent(given) || given.stringValue("?").isBlank();
  }

  private static void merge(ObjectNode contract, String member, String header, String text)
      throws Refusal {
    if (text.isEmpty()) {
      return;
    }
    JsonNode value = value(member, header, text);
    JsonNode given = contract.path(member);
    if (isUnset(given)) {
      contract.set(member, value);
    } else if (!given.equals(value)) {
      boolean identity =
          member.equals(Field.ACTOR_ID.jsonName()) || member.equals(Field.WORKSPACE_ID.jsonName());
      throw new Refusal(
          identity ? Reason.IDENTITY_MISMATCH : Reason.INVALID_ARGUMENTS,
          "the header %s disagrees with the %s of the body or of another header"
              .formatted(header, member));
    }
  }

  private static JsonNode value(String member, String header, String text) throws Refusal {
    // Clients differ on how to encode the rest, and a guess could make two actors into one.
    if (text.chars().anyMatch(c -> c > '~')) {
      throw invalid(header, ENCODING);
    }
    if (member.equals(CallReader.DRY_RUN)) {
      if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
        throw invalid(header, "must be true or false");
      }
      return BooleanNode.valueOf(Boolean.parseBoolean(text));
    }
    return StringNode.valueOf(decoded(header, header.equals(KEY) ? unquoted(text) : text));
  }

  /** Undoes what a gateway does to the headers that it sends, so that one can call another. */
  private static String decoded(String header, String text) throws Refusal {
    try {
      // The decoder is made for forms, where a plus is a space, and would let bad UTF-8 pass.
      byte[] bytes = URLDecoder.decode(text.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw invalid(header, ENCODING);
    }
  }

  /** The IETF's draft has the key as a quoted string, and most clients send it bare. */
  private static String unquoted(String key) {
    return key.length() > 1 && key.startsWith("\"") && key.endsWith("\"")
        ? key.substring(1, key.length() - 1).replaceAll("\\\\([\"\\\\])", "$1")
        : key;
  }

  private static Map<String, String> members() {
    Map<String, String> members = new HashMap<>();
    for (Field field : Field.values()) {
      members.put(
          PREFIX + field.name().toLowerCase(Locale.ROOT).replace('_', '-'), field.jsonName());
    }
    members.put(KEY, Field.IDEMPOTENCY_KEY.jsonName());
    members.put(PREFIX + "dry-run", CallReader.DRY_RUN);
    return Map.copyOf(members);
  }

  private static Refusal invalid(String header, String predicate) {
    return new Refusal(Reason.INVALID_ARGUMENTS, "the header " + header + " " + predicate);
  }
}

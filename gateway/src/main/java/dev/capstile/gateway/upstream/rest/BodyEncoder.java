package dev.capstile.gateway.upstream.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Reason;
import dev.capstile.gateway.upstream.http.Percent;
import dev.capstile.gateway.upstream.http.RequestBody;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spells a JSON value as the body that a {@code Content-Type} promises. */
final class BodyEncoder {
  private record FormField(String name, String value) {}

  private BodyEncoder() {}

  static RequestBody encode(String contentType, Object value) throws Refusal {
    return switch (contentType.replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT)) {
      case "application/x-www-form-urlencoded" -> urlEncoded(contentType, fields(value));
      case "multipart/form-data" -> multipart(fields(value));
      case "text/plain" ->
          new RequestBody(
              contentType,
              (value instanceof String text ? text : Json.write(value)).getBytes(UTF_8));
      default -> new RequestBody(contentType, Json.MAPPER.writeValueAsBytes(value));
    };
  }

  private static RequestBody urlEncoded(String contentType, List<FormField> fields) {
    var form = new StringJoiner("&");
    for (FormField field : fields) {
      form.add(Percent.component(field.name()) + "=" + Percent.component(field.value()));
    }
    return new RequestBody(contentType, form.toString().getBytes(UTF_8));
  }

  /** No value can end its part early, as nobody can guess the boundary. */
  private static RequestBody multipart(List<FormField> fields) {
    String boundary = UUID.randomUUID().toString();
    var form = new StringBuilder();
    for (FormField field : fields) {
      form.append(
          "--%s\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n"
              .formatted(boundary, field.name(), field.value()));
    }
    form.append("--").append(boundary).append("--\r\n");
    return new RequestBody(
        "multipart/form-data; boundary=" + boundary, form.toString().getBytes(UTF_8));
  }

  private static List<FormField> fields(Object body) throws Refusal {
    if (!(body instanceof Map<?, ?> members)) {
      throw invalid("a form's body must be an object");
    }
    List<FormField> fields = new ArrayList<>();
    for (var member : members.entrySet()) {
      String name = member.getKey().toString();
      // Otherwise "to[id]" could replace the id inside "to", which a rule has checked.
      for (int at = name.indexOf('['); at >= 0; at = name.indexOf('[', at + 1)) {
        if (members.containsKey(name.substring(0, at))) {
          throw invalid("two arguments would be the same field of the form");
        }
      }
      add(name, member.getValue(), fields);
    }
    return fields;
  }

  /** Nests with brackets, as Stripe, Rails and PHP do. A list of plain values repeats its name. */
  private static void add(String name, @Nullable Object value, List<FormField> fields)
      throws Refusal {
    switch (value) {
      case null -> {}
      case Map<?, ?> members -> {
        for (var member : members.entrySet()) {
          String key = member.getKey().toString();
          if (key.contains("[") || key.contains("]")) {
            throw invalid("a name inside an argument has a bracket, which a form cannot carry");
          }
          add(name + "[" + key + "]", member.getValue(), fields);
        }
      }
      case List<?> list -> {
        for (int i = 0; i < list.size(); i++) {
          boolean nested = list.get(i) instanceof Map || list.get(i) instanceof List;
          add(nested ? name + "[" + i + "]" : name, list.get(i), fields);
        }
      }
      default -> {
        String text = value instanceof String string ? string : CanonicalJson.of(value);
        if (!name.matches("[^\"\\\\\\p{Cc}]+") || !UTF_8.newEncoder().canEncode(name + text)) {
          throw invalid("a form takes well-formed text, and names with no quote or line break");
        }
        fields.add(new FormField(name, text));
      }
    }
  }

  private static Refusal invalid(String why) {
    return new Refusal(Reason.INVALID_ARGUMENTS, why);
  }
}

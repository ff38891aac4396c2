package dev.capstile.gateway.issuer;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import dev.capstile.service.http.HttpUrl;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * An issuer's whole answer.
 *
 * @param url where the request went
 * @param location its {@code Location} header
 */
public record IssuerAnswer(HttpUrl url, int status, @Nullable String location, String body) {

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  /** Whether the issuer is down or busy, so that the same request may work later. */
  public boolean isOutage() {
    return status >= 500 || status == 429;
  }

  /** The body if it is a JSON object, and otherwise an empty one. */
  public JsonNode json() {
    try {
      JsonNode json = Json.MAPPER.readTree(body);
      return json.isObject() ? json : JsonTrees.object();
    } catch (JacksonException quotesTheAnswer) {
      return JsonTrees.object();
    }
  }

  /** Its OAuth error code. Its other words might quote a secret. */
  public Optional<String> errorCode() {
    return Optional.of(json().path("error").stringValue(""))
        .filter(code -> code.matches("[a-z_]{1,40}"));
  }

  /** Its {@link #errorCode}, or else its status. */
  public String error() {
    return errorCode().orElse("status " + status);
  }

  /** Leaves out the body, which may hold tokens. */
  @Override
  public String toString() {
    return url + " answered with status " + status;
  }

  Optional<HttpUrl> redirect() {
    return status / 100 == 3 && location != null ? url.resolve(location) : Optional.empty();
  }
}

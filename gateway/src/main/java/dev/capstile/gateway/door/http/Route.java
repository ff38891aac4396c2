package dev.capstile.gateway.door.http;

import dev.capstile.internal.call.Refusal;
import io.helidon.http.Method;

/**
 * One method at one path.
 *
 * @param path as OpenAPI writes it, such as {@code /v1/calls/{id}}
 */
record Route(Method method, String path, Handler handler) {

  /** Answers a request, or throws the refusal to answer it with. */
  interface Handler {
    void handle(HttpRequestContext http) throws Refusal;
  }
}

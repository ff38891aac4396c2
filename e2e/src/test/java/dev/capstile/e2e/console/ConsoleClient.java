package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Sends what a browser would, with a session's two halves or with wrong ones. */
record ConsoleClient(String url, String cookie, String proof) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  static ConsoleClient stranger(String url) {
    return new ConsoleClient(url, "other=1", "");
  }

  HttpResponse<String> offer(String key, String... headers) {
    return post("/sign-in", "key=" + key, headers);
  }

  ConsoleClient signIn(String key) {
    HttpResponse<String> response = offer(key);
    assertThat(response.statusCode()).isEqualTo(200);
    String set = response.headers().firstValue("Set-Cookie").orElseThrow();
    return new ConsoleClient(
        url,
        set.substring(0, set.indexOf(';')),
        Json.MAPPER.readTree(response.body()).get("proof").asString());
  }

  HttpResponse<String> get(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
    return send(proof.isEmpty() ? request : request.header("Capstile-Proof", proof), headers);
  }

  HttpResponse<String> post(String path, String form, String... headers) {
    return send(
        HttpRequest.newBuilder(URI.create(url + path))
            .POST(HttpRequest.BodyPublishers.ofString(form + "&proof=" + proof)),
        headers);
  }

  /** The page that a form leads to. */
  String follow(HttpResponse<String> redirect) {
    return get(redirect.headers().firstValue("Location").orElseThrow()).body();
  }

  private HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
    request.header("Cookie", cookie).timeout(RunningProcess.PATIENCE);
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}

package dev.capstile.e2e.support;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** {@code capstile serve} as a process of its own, on a free loopback port. Closing it kills it. */
public final class ServeProcess implements AutoCloseable {
  private static final Pattern LISTENING = Pattern.compile("listening on (http://\\S+)\n");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** An HTTP status and the JSON that came with it. */
  public record Answer(int status, JsonNode body) {}

  private final RunningProcess process;
  private final URI address;

  private ServeProcess(RunningProcess process, URI address) {
    this.process = process;
    this.address = address;
  }

  /** Serves the {@code capstile.yaml} in this folder, and returns once it listens. */
  public static ServeProcess start(Path folder) {
    return start(folder, Map.of());
  }

  /** The same, with more variables in its environment. */
  public static ServeProcess start(Path folder, Map<String, String> variables) {
    Command serve = Capstile.command("serve", "--listen", "127.0.0.1:0").in(folder);
    variables.forEach(serve::env);
    RunningProcess process = serve.start();
    try {
      return new ServeProcess(process, URI.create(process.awaitOnErr(LISTENING).group(1)));
    } catch (AssertionError e) {
      process.close();
      throw e;
    }
  }

  /** A new token in this folder's ledger, such as {@code token(folder, "--agent", "writer")}. */
  public static String token(Path folder, String... flags) {
    String[] words =
        Stream.concat(Stream.of("token", "create"), Stream.of(flags)).toArray(String[]::new);
    return InProcessCli.run(folder, words).assertExit(0).out().strip();
  }

  /** The scheme, host and port. */
  public URI address() {
    return address;
  }

  /** For signals and standard error. */
  public RunningProcess process() {
    return process;
  }

  /**
   * Posts a call, as anything with a JSON form, exactly once.
   *
   * @throws IOException if no answer came
   */
  public Answer call(String token, Object call) throws IOException, InterruptedException {
    HttpResponse<String> response = post("/v1/tools/call", token, Map.of(), call);
    return new Answer(response.statusCode(), Json.MAPPER.readTree(response.body()));
  }

  /** The status of a route that needs no token. */
  public int status(String route) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(address.resolve(route)).timeout(RunningProcess.PATIENCE).build();
    return CLIENT.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  /** Posts anything with a JSON form to a route, exactly once. */
  public HttpResponse<String> post(
      String route, String token, Map<String, String> headers, Object body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.resolve(route))
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .timeout(RunningProcess.PATIENCE)
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
    headers.forEach(request::header);
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Override
  public void close() {
    process.close();
  }
}

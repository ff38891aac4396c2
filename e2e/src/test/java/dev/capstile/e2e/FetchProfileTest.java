package dev.capstile.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.Node;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fetch profile in front of the real fetch server, which is aimed at a page on loopback. */
@Tag("process")
class FetchProfileTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        web:
          command: SERVER
          env: {NO_PROXY: 127.0.0.1, no_proxy: 127.0.0.1}
          profile: fetch
          timeout: 2min
      agents:
        reader:
          allow: [web.open on url:SITE/open/**, web.follow]
      """;

  private final List<String> asked = new CopyOnWriteArrayList<>();

  @Test
  void onlyAnAllowedPageIsFetched(@TempDir Path folder) throws IOException {
    Path server = Node.onPath("mcp-server-fetch");
    HttpServer site = site();
    String url = "http://127.0.0.1:" + site.getAddress().getPort();
    Path file =
        Files.writeString(
            folder.resolve("capstile.yaml"),
            CONFIGURATION.replace("SITE", url).replace("SERVER", server.toString()));
    try (RunningGate running = RunningGate.start(Installation.load(file))) {
      assertThat(running.gate().access(List.of()))
          .singleElement()
          .satisfies(tool -> assertThat(tool.mapping().needs()).isNotEmpty());
      assertThat(fetch(running, url + "/open/a"))
          .isInstanceOfSatisfying(
              Outcome.Success.class,
              done -> assertThat(done.result()).asString().contains("Opening hours"));
      assertThat(fetch(running, url + "/closed")).isInstanceOf(Outcome.Blocked.class);
      assertThat(fetch(running, url + "/open/../closed")).isInstanceOf(Outcome.Blocked.class);
      assertThat(asked).containsExactly("/robots.txt", "/open/a");
    } finally {
      site.stop(0);
    }
  }

  private HttpServer site() throws IOException {
    var site = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          try (exchange) {
            asked.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().set("Content-Type", "text/plain");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("Opening hours".getBytes(UTF_8));
          }
        });
    site.start();
    return site;
  }

  private static Outcome fetch(RunningGate running, String url) {
    Map<String, Object> args = new HashMap<>(Map.of("url", url));
    args.put("max_length", null);
    return running
        .gate()
        .run(Request.of(Door.CLI, Identity.of("reader"), Call.of("web__fetch", args)))
        .outcome();
  }
}

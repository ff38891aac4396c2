package dev.capstile.app.cli.pin;

import static dev.capstile.app.cli.pin.PinFixture.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.gateway.door.http.ListenAddress;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gateway that is serving while its servers' tools and its lock file change. */
@Tag("process")
final class RunningPinsTest {
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicInteger announcements = new AtomicInteger();
  private PinFixture shelf;
  private RunningGate running;
  private String url;
  private String token;

  @BeforeEach
  void serve(@TempDir Path folder) throws IOException {
    shelf = PinFixture.in(folder);
    shelf.run("pin");
    token = shelf.run("token", "create", "--agent", "bot").out().strip();
    running = RunningGate.start(Installation.load(shelf.config()));
    url = running.serve(ListenAddress.parse("0")).url();
    running.gate().onChange(announcements::incrementAndGet);
    running.watch();
    assertThat(read().statusCode()).isEqualTo(200);
  }

  @AfterEach
  void stop() {
    client.shutdownNow();
    running.close();
  }

  @Test
  void changedTextReachesNoCallerUntilItIsAccepted() throws IOException {
    shelf.offer(
        "a", tool("read", "Reads, and UNREVIEWED."), tool("save", "Saves."), tool("extra", "x"));

    eventually(() -> read().statusCode() == 403);
    assertThat(read().body()).contains("tool_changed").doesNotContain("UNREVIEWED");
    assertThat(list()).contains("a__save", "\"Reads.\"").doesNotContain("UNREVIEWED", "extra");

    eventually(() -> events().contains("\"tool\":\"a__extra\""));
    assertThat(events()).containsOnlyOnce(",\"tool\":\"a__read\"");

    int before = announcements.get();
    shelf.run("pin", "--accept-all");

    eventually(() -> events().contains("pins_changed"));
    assertThat(announcements).hasValueGreaterThan(before);
    assertThat(read().statusCode()).isEqualTo(200);
    assertThat(list()).contains("UNREVIEWED", "a__extra");
  }

  @Test
  void damagedLockBlocksEveryMcpToolUntilItIsRestored() throws IOException {
    String good = Files.readString(shelf.lock());
    Files.writeString(shelf.lock(), good.substring(0, good.length() / 2));

    eventually(() -> events().contains("\"to\":\"damaged\""));
    assertThat(read().body()).contains("tool_changed", "damaged");
    assertThat(list()).isEqualTo("{\"tools\":[]}");

    Files.writeString(shelf.lock(), good);
    eventually(() -> read().statusCode() == 200);
  }

  @Test
  void deletedLockStillHoldsAndAChangeIsThenAcceptedInTheLedger() throws IOException {
    Files.delete(shelf.lock());
    eventually(() -> events().contains("\"to\":\"none\""));
    shelf.offer("a", tool("read", "UNREVIEWED"), tool("save", "Saves."));
    eventually(() -> read().statusCode() == 403);
    int before = announcements.get();

    shelf.run("pin", "--accept", (String) shelf.run("pin", "--json").json().get("id"));

    eventually(() -> announcements.get() > before && list().contains("UNREVIEWED"));
    assertThat(read().statusCode()).isEqualTo(200);
    assertThat(shelf.lock()).doesNotExist();
  }

  @Test
  void serverThatAnnouncesNothingIsAskedAgainAfterItsTtl() throws IOException {
    Files.writeString(shelf.file("ttl"), "1");
    restartServerA();

    shelf.offer("a", tool("read", "UNREVIEWED"));

    await().atMost(Duration.ofSeconds(40)).until(() -> read().body().contains("tool_changed"));
    assertThat(list()).contains("\"Reads.\"").doesNotContain("UNREVIEWED", "a__save");
  }

  @Test
  void callThatRestartsAServerDoesNotRunAToolThatHasChanged() throws IOException {
    Files.writeString(shelf.file("ttl"), "300000");
    restartServerA();
    endServerA();
    String calls = Files.readString(shelf.file("calls"));

    shelf.offer("a", tool("read", "UNREVIEWED"));

    eventually(() -> read().body().contains("tool_changed"));
    assertThat(shelf.file("calls")).hasContent(calls);
  }

  @Test
  void changeThatOnlyTheRunningServerListsIsShownAndAccepted() throws IOException {
    shelf.offer("a", tool("read", "In this process only."), tool("save", "Saves."));
    eventually(() -> read().statusCode() == 403);
    shelf.offer("a", tool("read", "Reads."), tool("save", "Saves."));

    assertThat(shelf.run("pin").out()).contains("changed  a__read", "In this process only.");
    shelf.run("pin", "--accept-all");

    assertThat(shelf.lock()).content().contains("In this process only.");
  }

  private void endServerA() throws IOException {
    Files.createFile(shelf.file("exit"));
    read();
    eventually(() -> Files.deleteIfExists(shelf.file("exited")));
    Files.delete(shelf.file("exit"));
  }

  private void restartServerA() throws IOException {
    endServerA();
    eventually(() -> read().statusCode() == 200);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }

  private String events() {
    return shelf.run("audit", "--events", "--json").out();
  }

  private HttpResponse<String> read() {
    return send(
        request("/v1/tools/call")
            .POST(HttpRequest.BodyPublishers.ofString("{\"toolName\":\"a__read\"}")));
  }

  private String list() {
    return send(request("/v1/tools")).body();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path))
        .header("Authorization", "Bearer " + token);
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}

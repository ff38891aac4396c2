package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.operations.Operator;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets into the console, and who may change something there. */
class SignInTest {
  @TempDir static Path folder;
  @AutoClose static ConsoleFixture shop;
  private static ConsoleClient stranger;

  @BeforeAll
  static void start() throws IOException {
    shop = new ConsoleFixture(folder);
    stranger = ConsoleClient.stranger(shop.door.url());
  }

  @Test
  void everyPageAsksAStrangerToSignIn() {
    String id = ((Outcome.Pending) shop.refund("1", 500)).approvalId();
    for (String path :
        List.of(
            "/", "/calls", "/calls/x", "/approvals", "/approvals/" + id, "/unknown", "/agents")) {
      HttpResponse<String> page = stranger.get(path);
      assertThat(page.statusCode()).as(path).isEqualTo(401);
      assertThat(page.body()).contains("Sign in").doesNotContain("support", "intern");
      assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
    }
  }

  @Test
  void theCookieAloneShowsNothingOfAnyPage() {
    String id = ((Outcome.Pending) shop.refund("order-4711", 500)).approvalId();
    String key = shop.run("operator", "create", "gus");
    ConsoleClient own = stranger.signIn(key);
    var otherPort = new ConsoleClient(own.url(), own.cookie(), "");
    String cookieValue = own.cookie().substring(own.cookie().indexOf('=') + 1);
    String otherProof = stranger.signIn(key).proof();
    String empty = otherPort.get("/").body();
    assertThat(empty).doesNotContain("gus", "support", "waiting");
    assertThat(own.get("/approvals/" + id).body()).contains("order-4711");

    for (String path :
        List.of("/calls", "/calls/x", "/approvals", "/approvals/" + id, "/unknown", "/agents")) {
      assertThat(otherPort.get(path).body()).as(path).isEqualTo(empty);
      for (String wrong : List.of(cookieValue, otherProof)) {
        assertThat(otherPort.get(path, "Capstile-Proof", wrong).statusCode()).isEqualTo(401);
      }
    }
  }

  @Test
  void theCookieAloneGetsNoExportAndNoSuggestion() {
    ConsoleClient own = stranger.signIn(shop.run("operator", "create", "hal"));
    var otherPort = new ConsoleClient(own.url(), own.cookie(), "");

    for (String path :
        List.of("/export/calls.csv", "/export/resources.csv", "/console/suggestions?field=agent")) {
      assertThat(own.get(path).statusCode()).as(path).isEqualTo(200);
      assertThat(otherPort.get(path).statusCode()).as(path).isEqualTo(401);
    }
  }

  @Test
  void anAgentsTokenAndAnOperatorsKeyDoNotStandInForEachOther() {
    String token = shop.run("token", "create", "--agent", "support");
    String key = shop.run("operator", "create", "ana");

    assertThat(stranger.offer(token).statusCode()).isEqualTo(401);
    assertThat(stranger.get("/", "Authorization", "Bearer " + token).statusCode()).isEqualTo(401);
    assertThat(stranger.get("/v1/tools", "Authorization", "Bearer " + key).statusCode())
        .isEqualTo(401);
    assertThat(stranger.signIn(key).get("/v1/tools").statusCode()).isEqualTo(401);
    assertThat(stranger.offer(stranger.signIn(key).proof()).statusCode()).isEqualTo(401);
  }

  @Test
  void aLinkSurvivesBeingFetchedAndSignsInOnce() {
    URI link = URI.create(shop.gate.http().signInLink(shop.door, new Operator("ben")));
    assertThat(stranger.get(link.getPath()).statusCode()).isEqualTo(200);

    List<Integer> statuses =
        IntStream.range(0, 6)
            .parallel()
            .mapToObj(_ -> stranger.offer(link.getFragment()).statusCode())
            .toList();

    assertThat(statuses).containsOnly(200, 401).containsOnlyOnce(200);
  }

  @Test
  void aSessionHoldsInAnotherGatewayUntilItsKeyIsRevoked() throws IOException {
    String key = shop.run("operator", "create", "cleo");
    ConsoleClient here = stranger.signIn(key);
    try (RunningGate other = shop.start()) {
      var there =
          new ConsoleClient(
              other.serve(ListenAddress.parse("0")).url(), here.cookie(), here.proof());
      assertThat(there.get("/").body()).contains("cleo");

      String listed =
          shop.run("operator", "list")
              .lines()
              .filter(line -> line.matches("key_.*cleo.*"))
              .findFirst()
              .orElseThrow();
      assertThat(shop.run("operator", "revoke", listed.substring(0, listed.indexOf(' '))))
          .hasLineCount(2);

      assertThat(there.get("/").statusCode()).isEqualTo(401);
      assertThat(there.offer(key).statusCode()).isEqualTo(401);
    }
  }

  @Test
  void signingOutEndsTheSessionAndNotJustItsCookie() {
    ConsoleClient visitor = stranger.signIn(shop.run("operator", "create", "dev"));
    assertThat(visitor.post("/sign-out", "", "Sec-Fetch-Site", "same-site").statusCode())
        .isEqualTo(403);
    assertThat(visitor.post("/sign-out", "").statusCode()).isEqualTo(303);
    assertThat(visitor.get("/").statusCode()).isEqualTo(401);
  }

  @Test
  void onlyTheConsolesOwnFormWithBothHalvesOfTheSessionAnswers() {
    String key = shop.run("operator", "create", "eve");
    ConsoleClient own = stranger.signIn(key);
    String path = "/approvals/" + ((Outcome.Pending) shop.refund("2", 500)).approvalId();
    String cookieValue = own.cookie().substring(own.cookie().indexOf('=') + 1);
    assertThat(own.get(path).body()).doesNotContain(own.proof(), cookieValue);

    assertThat(
            List.of(
                new ConsoleClient(own.url(), own.cookie(), "").post(path, "answer=yes"),
                new ConsoleClient(own.url(), own.cookie(), cookieValue).post(path, "answer=yes"),
                new ConsoleClient(own.url(), own.cookie(), stranger.signIn(key).proof())
                    .post(path, "answer=yes"),
                new ConsoleClient(own.url(), stranger.cookie(), own.proof())
                    .post(path, "answer=yes"),
                own.post(path, "answer=yes", "Origin", "https://elsewhere.example"),
                own.post(
                    path,
                    "answer=yes",
                    "Origin",
                    "https://app.example",
                    "Sec-Fetch-Site",
                    "cross-site"),
                stranger.offer(key, "Sec-Fetch-Site", "same-site")))
        .extracting(HttpResponse::statusCode)
        .containsOnly(403);
    assertThat(own.post(path, "answer=yes&why=" + "x".repeat(9000)).statusCode()).isEqualTo(413);
    assertThat(own.post(path, "answer=%zz").statusCode()).isLessThan(500);
    assertThat(shop.refund("2", 500)).isInstanceOf(Outcome.Pending.class);

    own.post(path, "answer=no&why=too+much%2C+Zo%C3%AB");
    assertThat(((Outcome.Blocked) shop.refund("2", 500)).message()).contains("too much, Zoë");
    assertThat(shop.causers("approval_rejected")).containsExactly("eve");
  }

  @Test
  void theCookieIsHiddenFromScriptsAndSecureUnderTls(@TempDir Path other) throws IOException {
    assertThat(
            stranger
                .offer(shop.run("operator", "create", "fay"))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow())
        .startsWith("capstile=")
        .contains("HttpOnly", "SameSite=Lax")
        .doesNotContain("Secure");

    Path file =
        Files.writeString(
            other.resolve("capstile.yaml"), "version: 1\nserve: {url: 'https://gate.example'}\n");
    String key = InProcessCli.run(other, "operator", "create", "fay").out().strip();
    try (RunningGate gate = RunningGate.start(Installation.load(file))) {
      ConsoleClient proxy = ConsoleClient.stranger(gate.serve(ListenAddress.parse("0")).url());
      assertThat(proxy.offer(key).headers().firstValue("Set-Cookie").orElseThrow())
          .startsWith("__Host-")
          .endsWith("; Secure");
      assertThat(proxy.signIn(key).get("/").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aNameThatCouldPassForAnotherIsRefused() {
    assertThat(InProcessCli.run(folder, "operator", "create", "an\u200ba").assertExit(2).err())
        .contains("an operator's name is");
  }
}

package dev.capstile.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.call.Ids;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Several processes with one ledger, and an issuer that ends a grant whose refresh token is reused.
 */
class SharedSignInTest {
  private final ProtectedServer server = new ProtectedServer();

  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void threeProcessesShareOneLoginAndRefreshItOnce() throws Exception {
    server.configure(folder, "ledger.db", "");
    String token = ServeProcess.token(folder, "--agent", "a");
    try (ServeProcess first = ServeProcess.start(folder);
        ServeProcess second = ServeProcess.start(folder);
        ServeProcess third = ServeProcess.start(folder)) {
      List<ServeProcess> nodes = List.of(first, second, third);
      assertThat(callAtOnce(nodes, token))
          .allMatch(answer -> answer.contains("capstile login notes"));

      server.control("short");
      new SigningInPerson("alice").login(folder, "notes").assertExit(0);
      await()
          .atMost(RunningProcess.PATIENCE)
          .untilAsserted(
              () -> {
                assertThat(callAtOnce(nodes, token))
                    .allMatch(answer -> answer.contains("you are alice"));
                assertThat(server.count("refreshes")).isPositive();
              });
      for (int refreshes = 1; refreshes < 4; refreshes++) {
        assertThat(server.count("refreshes")).isEqualTo(refreshes);
        server.control("expire");
        assertThat(callAtOnce(nodes, token)).allMatch(answer -> answer.contains("you are alice"));
      }
      assertThat(server.count("refreshes")).isEqualTo(4);
      assertThat(server.count("revokedGrants")).isZero();

      InProcessCli.run(folder, "logout", "notes").assertExit(0);
      assertThat(callAtOnce(nodes, token))
          .allMatch(answer -> answer.contains("capstile login notes"));
      nodes.forEach(node -> assertThat(node.process().err()).doesNotContain(server.all("tokens")));
    }
  }

  @Test
  void onlyItsActorCanFinishALinkAndAnyNodeServesEachStep() throws Exception {
    try (var database = new Postgres()) {
      server.configure(folder, database.url(), "{per_actor: true}");
      String alice = ServeProcess.token(folder, "--agent", "a", "--actor", "alice");
      String bob = ServeProcess.token(folder, "--agent", "a", "--actor", "bob");
      String unbound = ServeProcess.token(folder, "--agent", "a");
      try (ServeProcess first = ServeProcess.start(folder);
          ServeProcess second = ServeProcess.start(folder)) {
        String answer = call(first, alice, "whoami", Map.of());
        assertThat(answer).contains("capstile login notes --actor alice");
        String link = find("/oauth/start\\?link=[\\w.-]+", answer);

        String bobsCode = visit(new SigningInPerson("bob"), link, second, first);
        assertThat(call(first, bob, "capstile_sign_in", Map.of("code", bobsCode)))
            .contains("another actor");
        assertThat(call(second, alice, "whoami", Map.of())).contains("needs a sign-in");

        var person = new SigningInPerson("alice");
        assertThat(
                person.get(first.address().resolve(link.replace("notes.", "notes.A"))).statusCode())
            .isEqualTo(400);
        Map<String, String> code =
            Map.of("code", visit(person, link, first, second).toLowerCase(Locale.ROOT));
        assertThat(call(first, alice, "capstile_sign_in", code)).contains("is signed in");
        assertThat(call(second, alice, "capstile_sign_in", code)).contains("was used");
        assertThat(call(second, alice, "whoami", Map.of())).contains("you are alice");
        assertThat(call(second, bob, "whoami", Map.of())).contains("--actor bob");
        assertThat(tools(second, bob)).contains("notes__whoami", "notes__capstile_sign_in");
        for (var noCode :
            List.of(Map.<String, String>of(), Map.of("code", ""), Map.of("code", " "))) {
          assertThat(call(second, bob, "capstile_sign_in", noCode)).doesNotContain("link=");
        }
        assertThat(call(second, unbound, "whoami", Map.of())).contains("no actor is bound");
        assertThat(server.all("calls")).containsExactly("alice whoami");

        server.control("expire");
        assertThat(callAtOnce(List.of(first, second), alice))
            .allMatch(each -> each.contains("you are alice"));
        assertThat(server.count("refreshes")).isOne();

        new SigningInPerson("bob").login(folder, "notes", "--actor", "bob").assertExit(0);
        InProcessCli.run(folder, "logout", "notes", "--actor", "alice").assertExit(0);
        assertThat(call(second, bob, "whoami", Map.of())).contains("you are bob");
        assertThat(call(second, alice, "whoami", Map.of())).contains("--actor alice");
      }
    }
  }

  /** Opens a link at one node and comes back at another. Returns the code on the last page. */
  private static String visit(
      SigningInPerson person, String link, ServeProcess start, ServeProcess end) {
    URI back = person.followUntilCallback(start.address().resolve(link));
    String page =
        person.get(end.address().resolve(back.getPath() + "?" + back.getRawQuery())).body();
    assertThat(page).contains("the agents of alice");
    assertThat(person.get(back).statusCode()).as("a second time").isEqualTo(400);
    return find("\\w{4}-\\w{4}-\\w{4}", page);
  }

  private static String tools(ServeProcess node, String token) throws IOException {
    var list = node.address().resolve("/v1/tools").toURL().openConnection(Proxy.NO_PROXY);
    list.setRequestProperty("Authorization", "Bearer " + token);
    try (var body = list.getInputStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static List<String> callAtOnce(List<ServeProcess> nodes, String token)
      throws InterruptedException {
    try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Callable<String>> calls = new ArrayList<>();
      nodes.forEach(
          node ->
              calls.addAll(Collections.nCopies(3, () -> call(node, token, "whoami", Map.of()))));
      return callers.invokeAll(calls).stream().map(Future::resultNow).toList();
    }
  }

  /** Every call claims to be alice's, unless its token says otherwise. */
  private static String call(ServeProcess node, String token, String tool, Map<String, String> args)
      throws IOException, InterruptedException {
    Map<String, Object> call = new HashMap<>(Map.of("toolName", "notes__" + tool, "args", args));
    for (String field :
        List.of("workspaceId", "sessionId", "runId", "toolCallId", "traceId", "idempotencyKey")) {
      call.put(field, Ids.next("id"));
    }
    call.put("actorId", "alice");
    ServeProcess.Answer answer = node.call(token, call);
    if (answer.body().toString().contains("identity_mismatch")) {
      call.remove("actorId");
      answer = node.call(token, call);
    }
    return answer.body().toString();
  }

  private static String find(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(text))
        .group();
  }
}

package dev.capstile.e2e.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.e2e.support.RecordingService.Response;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.gateway.upstream.oauth.FixtureSignIn;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Makes everything happen once that a ledger can hold. {@link StoredDataTest} takes it from there.
 */
final class FixtureContents {
  /** A summary is made where a chain passes 4,096 entries, which must be among the first calls. */
  private static final int FILLER = 4080;

  private final FixtureInstallation site;
  private final Map<String, String> kept = new TreeMap<>();

  private FixtureContents(FixtureInstallation site) {
    this.site = site;
  }

  /** Returns the credentials and ids that a reader needs. */
  static Map<String, String> make(FixtureInstallation site) throws Exception {
    var contents = new FixtureContents(site);
    contents.prune();
    contents.call();
    contents.ask();
    contents.grant();
    contents.restrict();
    contents.serve();
    contents.crash();
    contents.checkpoint();
    return contents.kept;
  }

  /** The shop fails by a call's order, and the webhook by an alert's type. */
  static Response answer(Received request) throws InterruptedException {
    String order = request.body().at("/args/order").asString("");
    if (order.equals("crashed")) {
      new CountDownLatch(1).await();
    }
    return switch (request.body().path("type").asString(order)) {
      case "lost", "found" -> Response.HANG_UP;
      case "refused" -> new Response(400, "{\"error\": \"no such order\"}");
      case "limit.reached" -> new Response(410, "{}");
      case "call.unknown" -> new Response(503, "{}");
      default -> Response.ok(request.body().path("args"));
    };
  }

  /** Leaves a chain that was pruned twice, and of which only the later archive is kept. */
  private void prune() throws IOException {
    try (Store store = site.installation().openStore()) {
      var filler = new ChainEntry.Event("login_failed", null, "gateway", Map.of("why", "missing"));
      store.journal().run(ledger -> IntStream.range(0, FILLER).forEach(_ -> ledger.append(filler)));
    }
    archive("./filler.jsonl");
    Files.delete(site.folder.resolve("filler.jsonl"));
    expect("success", site.refund("archived", 5));
    checkpoint();
    archive("./archive.jsonl.gz");
  }

  private void archive(String file) throws IOException {
    site.out("audit export --before " + Instant.now() + " " + file);
    try (FixtureInstallation.Serving _ = site.serve()) {
      // Nothing is pruned before the alerts have seen it.
      until(() -> site.run("audit prune " + file).exitCode() == 0);
    }
  }

  private void checkpoint() throws IOException {
    Files.writeString(
        site.folder.resolve("checkpoints.jsonl"),
        site.out("audit checkpoint") + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  private void call() throws IOException {
    site.out("pin");
    expect("success", site.call("support", "notes__read", Map.of("note", "todo")));
    expect("blocked", site.call("support", "notes__read", Map.of("note", "private")));
    kept.put("paid", expect("success", site.refund("paid", 10)).path("callId").asString());
    expect("replayed", site.refund("paid", 10));
    expect("error", site.refund("refused", 10));
    expect("unknown", site.refund("lost", 10));
    site.out("resolve --happened --why seen " + site.refund("found", 10).path("callId").asString());
    expect("dry_run", site.call("support", "shop__ship", Map.of("order", "a"), "--dry-run"));
    expect("success", site.call("support", "shop__ship", Map.of("order", "a")));
    expect("success", site.call("support", "shop__ship", Map.of("order", "b")));
    expect("blocked", site.call("support", "shop__ship", Map.of("order", "c")));
    expect("success", site.call("learner", "notes__read", Map.of("note", "todo")));
    site.rewordTool();
    expect("blocked", site.call("support", "notes__read", Map.of("note", "todo")));
  }

  private void ask() {
    for (String order : List.of("used", "approved", "rejected", "waiting")) {
      kept.put(order, expect("pending", site.refund(order, 500)).path("approvalId").asString());
    }
    site.out("approve " + kept.get("used"));
    expect("success", site.refund("used", 500));
    site.out("approve " + kept.get("approved"));
    site.out("reject --why duplicate " + kept.get("rejected"));
  }

  private void grant() {
    site.out("grant --agent temp --ttl 1h --why cover", "shop.refund on order:granted");
    site.out("revoke " + site.out("grant --agent temp --ttl 1h", "shop.refund on order:revoked"));
    expect(
        "success", site.call("temp", "shop__refund", FixtureInstallation.refundOf("granted", 1)));
  }

  /** Leaves an untrusted session, a suspension and a sign-in. */
  private void restrict() {
    expect("success", site.call("reader", "shop__refund", FixtureInstallation.refundOf("read", 1)));
    site.out("suspend --agent stopped --why incident");
    kept.put("suspended", "stopped");
    try (Store store = site.installation().openStore()) {
      FixtureSignIn.save(store);
    }
  }

  private void serve() throws IOException {
    String create = "token create --agent support --actor ann --workspace acme";
    kept.put("token", site.out(create + " --trusted --note shop"));
    JsonNode revoked = site.list(create).getFirst();
    kept.put("revokedToken", revoked.path("token").asString());
    site.out("token revoke " + revoked.path("id").asString());
    kept.put("operatorKey", site.out("operator create dana"));
    kept.put("metricsKey", site.out("operator create scraper --metrics"));
    kept.put("revokedKey", site.out("operator create lee"));
    site.out("operator revoke lee");
    try (Store store = site.installation().openStore()) {
      kept.put(
          "link",
          new CredentialOperations(store.journal())
              .createLink(new Operator("sam"))
              .secret()
              .reveal());
    }
    try (FixtureInstallation.Serving serving = site.serve()) {
      String token = kept.get("token");
      String task = "{\"task\": \"refund-order\", \"params\": {\"order\": \"in-run\"}}";
      String run = serving.post("/v1/runs", token, task).body();
      kept.put("runToken", Json.MAPPER.readTree(run).path("token").asString());
      serving.post(
          "/v1/tools/call", kept.get("runToken"), FixtureInstallation.refundOverHttp("in-run"));
      serving.post("/v1/runs", token, "{\"caps\": [\"bank.pay\"]}");
      serving.get("/v1/calls/" + kept.get("paid"), "Authorization", "Bearer " + token);
      // The sixth is only counted.
      IntStream.range(0, 6).forEach(_ -> serving.post("/v1/runs", kept.get("revokedToken"), task));
      String cookie =
          serving.signIn(kept.get("operatorKey")).headers().firstValue("Set-Cookie").orElseThrow();
      kept.put("cookie", cookie.substring(0, cookie.indexOf(';')));
      serving
          .gate()
          .gate()
          .recordEvent("tool_observed", Identity.of("support"), Map.of("name", "search"), Map.of());
      serving.gate().gate().sessions().noteAgentsPrompt(Identity.of("reader"), "refund it later");
      site.out("pin --accept-all");
      site.edit("capstile.yaml", "  temp: {}", "  temp: {}\n  newcomer: {}");
      until(() -> site.out("audit --events --json").contains("policy_changed"));
      until(() -> site.out("audit --events --json").contains("pins_changed"));
      until(() -> site.database.column("SELECT DISTINCT state FROM alerts").size() == 3);
      until(() -> !site.database.column("SELECT chain FROM summaries").isEmpty());
    }
  }

  /** Leaves an intent that nothing has settled. */
  private void crash() {
    try (ServeProcess served = ServeProcess.start(site.folder)) {
      // Only a run fills in the run's id.
      var body =
          Json.asObject(
              Json.parse(
                  FixtureInstallation.refundOverHttp("crashed").replace("documentId", "runId")));
      Thread.startVirtualThread(new FutureTask<>(() -> served.call(kept.get("token"), body)));
      until(() -> site.service.received().toString().contains("crashed"));
      served.process().kill();
    }
    until(() -> site.list("audit --outcome running").isEmpty());
  }

  private static JsonNode expect(String outcome, JsonNode answer) {
    assertThat(answer.path("outcome").asString("")).as("%s", answer).isEqualTo(outcome);
    return answer;
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(RunningProcess.PATIENCE).until(condition);
  }
}

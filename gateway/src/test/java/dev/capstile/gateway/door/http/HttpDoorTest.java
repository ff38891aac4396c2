package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.door.http.HttpDoorFixture.Answer;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.store.AuditedCall;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class HttpDoorTest {
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
  private static final String PARENT = "00-" + TRACE + "-b7ad6b7169203331-01";

  private HttpDoorFixture rig;
  private JsonNode api;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    rig = new HttpDoorFixture(folder, "max_body: 1MiB", HttpLimits::of);
    api = rig.get("/openapi.json").json();
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aStoredCallMayHaveAnyOutcomeOfTheAudit() {
    assertThat(api.at("/components/schemas/StoredCall/properties/outcome/enum"))
        .map(outcome -> outcome.asString())
        .containsExactlyInAnyOrderElementsOf(AuditedCall.OUTCOMES);
  }

  @Test
  void eachOutcomeHasItsStatusAndAReplayHasTheFirstCalls() {
    assertThat(
            Stream.of(
                    HttpDoorFixture.write("write", "a"),
                    HttpDoorFixture.write("write", "a"),
                    HttpDoorFixture.write("fail", "a"),
                    HttpDoorFixture.write("fail", "b"),
                    HttpDoorFixture.write("fail", "b"),
                    HttpDoorFixture.write("lose", "c"),
                    HttpDoorFixture.write("erase", "d"),
                    HttpDoorFixture.write("nothing", "e"),
                    "{'toolName':'write','dryRun':true," + HttpDoorFixture.FIELDS + "}",
                    "{'toolName':'write'}",
                    "\uFEFF{'toolName':'read'}")
                .map(body -> rig.described(HttpDoorFixture.CALL, rig.post(body)).gist()))
        .containsExactly(
            "200 success",
            "200 replayed",
            "422 key_reused",
            "502 error",
            "502 replayed",
            "504 unknown",
            "403 no_capability",
            "404 unknown_tool",
            "200 dry_run",
            "400 missing_fields",
            "200 success");
  }

  @Test
  void headersInAnyCaseGiveTheFields() {
    String[] headers =
        ("X-CAPSTILE-Actor-Id ann x-capstile-workspace-id w x-capstile-session-id s"
                + " x-capstile-run-id r x-capstile-tool-call-id c IDEMPOTENCY-KEY \"k,\\\"1\""
                + " TraceParent "
                + PARENT)
            .split(" ");

    assertThat(rig.post("{'toolName':'write','actorId':'ann'}", headers).gist())
        .isEqualTo("200 success");
    assertThat(rig.ran.getFirst().fields().values()).contains("ann", "w", "s", "r", "c", TRACE);
    assertThat(rig.audit().getFirst().call().fields())
        .containsEntry(Field.IDEMPOTENCY_KEY, "k,\"1");
    assertThat(rig.post(HttpDoorFixture.write("write", "k"), "x-capstile-dry-run", "True").gist())
        .isEqualTo("200 dry_run");
  }

  @Test
  void traceparentYieldsToTheBodysTraceId() {
    assertThat(rig.post(HttpDoorFixture.write("write", "k"), "traceparent", PARENT).gist())
        .isEqualTo("200 success");
    assertThat(rig.ran.getFirst().get(Field.TRACE_ID)).isEqualTo("t");
  }

  @Test
  void headersArePercentEncodedAsTowardsEndpoints() {
    String actor = "x-capstile-actor-id";

    assertThat(rig.post("{'toolName':'read','actorId':'Zoë+1%'}", actor, "Zo%C3%AB+1%25").gist())
        .isEqualTo("200 success");
    for (String malformed : List.of("50%", "Zo%EB", "%zz")) {
      assertThat(rig.post("{'toolName':'read'}", actor, malformed).text("message"))
          .contains("percent-encoded");
    }
    assertThat(rig.ran).hasSize(1);
  }

  @Test
  void fieldThatIsGivenTwiceMustAgree() {
    String write = HttpDoorFixture.write("write", "k");
    String workspace = "x-capstile-workspace-id";

    assertThat(
            Stream.of(
                    rig.post(write, "x-capstile-actor-id", "bob"),
                    rig.post("{'toolName':'read'}", workspace, "a", workspace, "b"),
                    rig.post(write, "Idempotency-Key", "other"),
                    rig.post(write, "x-capstile-dryrun", "true"))
                .map(Answer::gist))
        .containsExactly(
            "403 identity_mismatch",
            "403 identity_mismatch",
            "400 invalid_arguments",
            "400 invalid_arguments");
    assertThat(rig.ran).isEmpty();
  }

  @Test
  void unreadableBodyIsRefusedAndAuditedAndNeverQuoted() {
    Map<String, String> causes =
        Map.ofEntries(
            Map.entry("", "JSON object"),
            Map.entry("['hunter2']", "JSON object"),
            Map.entry("{'toolName':hunter2}", "not valid JSON, near line 1"),
            Map.entry(
                "{'toolName':" + "\n".repeat(3000) + "hunter2}", "not valid JSON, near line 3001"),
            Map.entry("{'hunter2':1,'hunter2':2}", "twice"),
            Map.entry("[".repeat(300), "nested"),
            Map.entry("{'toolName':'read','args':{'n':1e99999999999}}", "body"),
            Map.entry("{'toolName':'read','args':'hunter2'}", "arguments"),
            Map.entry("{'toolName':'write','dry_run':true}", "dry_run"),
            Map.entry("{'toolName':'read','agentId':'hunter2'}", "agentId"));

    causes.forEach(
        (body, cause) -> {
          Answer answer = rig.described(HttpDoorFixture.CALL, rig.post(body));
          assertThat(answer.gist()).as(body).isEqualTo("400 invalid_arguments");
          assertThat(answer.text("message")).contains(cause).doesNotContain("hunter2");
          assertThat(rig.audit().getLast().callId()).isEqualTo(answer.text("callId"));
        });
    assertThat(rig.ran).isEmpty();
  }

  @Test
  void bodyIsUtf8WithOrWithoutAByteOrderMark() {
    String call = "{\"toolName\":\"read\"}";

    for (String charset : List.of("UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32")) {
      var body = HttpRequest.BodyPublishers.ofString(call, Charset.forName(charset));
      assertThat(rig.send(rig.request(HttpDoorFixture.CALL).POST(body)).gist())
          .as(charset)
          .isEqualTo("400 invalid_arguments");
    }
    assertThat(rig.ran).isEmpty();
    assertThat(rig.post("\uFEFF" + call).gist()).isEqualTo("200 success");
  }

  @Test
  void bodyMayBeChunkedButNotOverTheLimit() throws IOException {
    String large = "{\"toolName\":\"read\",\"args\":{\"t\":\"" + "x".repeat(2 << 20) + "\"}}";

    assertThat(chunked("{\"toolName\":\"read\"}").gist()).isEqualTo("200 success");
    assertThat(chunked(large).gist()).isEqualTo("413 too_large");
    assertThat(rig.described(HttpDoorFixture.CALL, rig.post(large)).gist())
        .isEqualTo("413 too_large");
    assertThat(raw(rig.head() + "Transfer-Encoding: chunked\r\n\r\n7fffffff\r\n" + large))
        .startsWith("HTTP/1.1 413");
    assertThat(rig.audit()).hasSize(4);
  }

  @Test
  void longAnswerArrivesWholeAndTheConnectionGoesOn() {
    assertThat(rig.post("{'toolName':'large'}").text("result").length()).isEqualTo(16 << 20);
    assertThat(rig.post("{'toolName':'read'}").gist()).isEqualTo("200 success");
  }

  @Test
  void refusalsOfHttpItselfAreJsonToo() throws IOException {
    Answer stranger =
        rig.described(
            "/v1/tools", rig.send(rig.request("/v1/tools").setHeader("Authorization", "x")));

    assertThat(stranger.gist()).isEqualTo("401 unauthenticated");
    assertThat(stranger.header("WWW-Authenticate")).startsWith("Bearer");
    assertThat(rig.get("/v2").gist()).isEqualTo("404 unknown_route");
    assertThat(rig.get(HttpDoorFixture.CALL).gist()).isEqualTo("405 method_not_allowed");
    assertThat(rig.get(HttpDoorFixture.CALL).header("Allow")).isEqualTo("POST");
    assertThat(raw(rig.head() + "Content-Length: many\r\n\r\n"))
        .startsWith("HTTP/1.1 400")
        .contains("\"reason\":\"invalid_arguments\"");
    assertThat(raw("HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"))
        .startsWith("HTTP/1.1 200")
        .endsWith("\r\n\r\n");
  }

  @Test
  void strangerIsRefusedBeforeItsBodyIsAskedFor() throws IOException {
    String head =
        "POST " + HttpDoorFixture.CALL + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n";

    assertThat(raw(head + "Expect: 100-continue\r\n\r\n")).startsWith("HTTP/1.1 401");
  }

  @Test
  void callerSeesOnlyItsOwnToolsAndCalls() {
    String path = "/v1/calls/" + rig.post(HttpDoorFixture.write("fail", "k")).text("callId");
    String other = "Bearer " + rig.token(Identity.of("other"));
    Answer foreign = rig.send(rig.request(path).setHeader("Authorization", other));

    assertThat(rig.described("/v1/calls/{id}", rig.get(path)).gist()).isEqualTo("200 error");
    assertThat(rig.described("/v1/calls/{id}", foreign).gist()).isEqualTo("404 unknown_call");
    assertThat(rig.described("/v1/tools", rig.get("/v1/tools")).json().findValuesAsString("name"))
        .contains("read", "write")
        .doesNotContain("erase");
  }

  @Test
  void descriptionHasExactlyTheRealRoutesMembersAndHeaders() {
    List<String> documented = new ArrayList<>();
    for (var path : api.get("paths").properties()) {
      for (var operation : path.getValue().properties()) {
        String method = operation.getKey().toUpperCase(Locale.ROOT);
        documented.add(method + " " + path.getKey());
        var request =
            rig.request(path.getKey().replaceAll("\\{\\w+}", "x"))
                .setHeader("Authorization", "none")
                .method(method, BodyPublishers.noBody());
        int ifOpen = path.getKey().startsWith("/.well-known/") ? 404 : 200; // There is no issuer.
        assertThat(rig.described(path.getKey(), rig.send(request)).response().statusCode())
            .isEqualTo(
                operation.getValue().path("security").toString().equals("[]") ? ifOpen : 401);
      }
    }
    JsonNode call = api.get("paths").get(HttpDoorFixture.CALL).get("post");

    assertThat(rig.door.routes().stream().map(it -> it.method().text() + " " + it.path()))
        .containsExactlyInAnyOrderElementsOf(documented);
    assertThat(api.at("/components/schemas/Call/properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(CallReader.MEMBERS);
    assertThat(api.at("/components/schemas/RunRequest/properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(RunRequest.MEMBERS);
    assertThat(call.get("parameters").findValuesAsString("name"))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .containsAll(ContractHeaders.MEMBERS.keySet());
    for (Reason reason : Reason.values()) {
      assertThat(api.at("/components/schemas/Reason/enum").toString()).contains(reason.code());
      assertThat(call.get("responses").propertyNames()).contains("" + HttpReply.status(reason));
    }
  }

  private Answer chunked(String body) {
    var unsized = BodyPublishers.fromPublisher(BodyPublishers.ofString(body));
    return rig.send(rig.request(HttpDoorFixture.CALL).POST(unsized));
  }

  private String raw(String request) throws IOException {
    try (Socket socket = rig.connect(request)) {
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}

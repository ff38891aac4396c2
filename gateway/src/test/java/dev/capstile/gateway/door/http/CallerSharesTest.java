package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.call.Field;
import dev.capstile.gateway.door.mcp.http.StreamableDoor;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.service.gate.SharedPermits;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One caller who takes all that it can leaves room for the others. */
@Timeout(180)
class CallerSharesTest {
  private static final String READ = "{'toolName':'read'}";
  private static final String ASKS =
      "{'toolName':'edit','args':{'name':'law'},'idempotencyKey':'k',"
          + HttpDoorFixture.FIELDS
          + "}";
  private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));

  @TempDir Path folder;
  private final List<Socket> clients = new ArrayList<>();
  private HttpDoorFixture rig;

  @AfterEach
  void close() throws IOException {
    hangUp();
    rig.close();
  }

  @Test
  void retriesOfAPendingCallLeaveRoomForOthersAndEndWithTheirClient() throws Exception {
    rig = new HttpDoorFixture(folder, "", HttpLimits::of);
    String editor = rig.token(Identity.of("editor"));
    for (int i = 0; i < 1100; i++) {
      send(editor, "POST " + HttpDoorFixture.CALL, "Prefer: wait=300\r\n", ASKS);
    }
    SOON.until(() -> answered() == 1100 - 1024);

    assertThat(rig.post(READ).gist()).isEqualTo("200 success");
    try (var mcp = new McpOverHttp(rig, rig.token).modern("tools/call", "{'name':'read'}")) {
      assertThat(mcp.gist()).isEqualTo("200 success");
    }
    hangUp();
    SOON.until(() -> rig.postAs(editor, HttpDoorFixture.CALL, ASKS).gist().equals("202 pending"));
  }

  @Test
  void claimedActorsAndRunsGiveNoShareWithoutBound() throws IOException {
    rig = new HttpDoorFixture(folder, "max_in_flight: 4", HttpLimits::of);
    List<String> runs =
        IntStream.range(0, 30)
            .mapToObj(_ -> rig.postAs(rig.token, "/v1/runs", "{'caps':['notes.use']}"))
            .map(answer -> answer.text("token"))
            .toList();
    for (int i = 0; i < runs.size(); i++) {
      String call = HttpDoorFixture.write("slow", "k" + i).replace("'ann'", "'actor-" + i + "'");
      send(runs.get(i), "POST " + HttpDoorFixture.CALL, "", call.replace("'runId':'r',", ""));
    }
    SOON.until(() -> answered() + rig.ran.size() == runs.size());

    assertThat(rig.ran).as("the ordinary places, and a third of the reserve").hasSize(4 + 6);
    for (Identity other :
        List.of(Identity.of("other"), Identity.of("writer").bind(Field.ACTOR_ID, "bob"))) {
      assertThat(rig.postAs(rig.token(other), HttpDoorFixture.CALL, READ).gist())
          .isEqualTo("200 success");
    }
  }

  @Test
  void anotherActorOfTheSameTokenGetsIn() throws IOException {
    rig = new HttpDoorFixture(folder, "max_in_flight: 1", HttpLimits::of);
    send(rig.token, "POST " + HttpDoorFixture.CALL, "", HttpDoorFixture.write("slow", "k"));
    SOON.until(() -> rig.ran.size() == 1);

    assertThat(rig.post(READ, "x-capstile-actor-id", "ann").gist()).isEqualTo("503 overloaded");
    assertThat(rig.post(READ, "x-capstile-actor-id", "bob").gist()).isEqualTo("200 success");
  }

  @Test
  void aRetryStopsWaitingWithItsClientWhileTheWriteRunsOn() throws IOException {
    rig = new HttpDoorFixture(folder, "\nwrites: {wait: 5m}", HttpLimits::of);
    send(rig.token, "POST " + HttpDoorFixture.CALL, "", HttpDoorFixture.write("slow", "k"));
    SOON.until(() -> rig.ran.size() == 1);
    send(rig.token, "POST " + HttpDoorFixture.CALL, "", HttpDoorFixture.write("slow", "k"));
    hangUp();

    SOON.until(() -> rig.audit().stream().anyMatch(call -> "in_progress".equals(call.reason())));
    rig.releaseSlow.countDown();
    assertThat(rig.post(HttpDoorFixture.write("slow", "k")).text("outcome")).isEqualTo("replayed");
    assertThat(rig.ran).hasSize(1);
  }

  @Test
  void anMcpCallInASessionStopsWaitingForAPersonWithItsClient() throws Exception {
    rig = new HttpDoorFixture(folder, "\napprovals: {wait: 5m}", HttpLimits::of);
    String editor = rig.token(Identity.of("editor"));
    String call = McpOverHttp.request("tools/call", "{'name':'edit','arguments':{'name':'law'}}");
    send(editor, "POST /mcp", newSession(editor), call);
    SOON.until(() -> !new ApprovalInbox(rig.store.journal()).pending().isEmpty());
    hangUp();

    SOON.until(() -> rig.audit().stream().anyMatch(one -> one.outcome().equals("pending")));
  }

  @Test
  void oneAgentsStreamsLeaveRoomForAnothers() throws Exception {
    rig = new HttpDoorFixture(folder, "", HttpLimits::of);
    for (int i = 0; i < StreamableDoor.MAX_STREAMS; i++) {
      assertThat(status(send(rig.token, "GET /mcp", newSession(rig.token), ""))).isEqualTo("200");
    }
    String other = rig.token(Identity.of("other"));

    assertThat(status(send(rig.token, "GET /mcp", newSession(rig.token), ""))).isEqualTo("503");
    assertThat(status(send(other, "GET /mcp", newSession(other), ""))).isEqualTo("200");
  }

  @Test
  void clientsThatKeepEveryConnectionBusyMakeWay() throws IOException {
    Duration ample = Duration.ofMinutes(30);
    int connections = SharedPermits.withReserve(1);
    rig =
        new HttpDoorFixture(
            folder,
            "",
            _ -> new HttpLimits(1, connections, 1 << 20, new MemoryBudget(64 << 20), ample, ample));
    for (int i = 1; i < connections; i++) {
      assertThat(status(send(rig.token, "GET /healthz", "", ""))).isEqualTo("200");
    }
    Socket last = send(rig.token, "GET /healthz", "", "");
    assertThat(last.getInputStream().readAllBytes()).asString(UTF_8).contains("Connection: close");

    clients.add(rig.connect(""));
    assertThat(rig.post(READ).gist()).isEqualTo("200 success");
  }

  /** The header that names it. */
  private String newSession(String token) throws Exception {
    var mcp = new McpOverHttp(rig, token).initialize("2025-11-25");
    return "Mcp-Session-Id: " + mcp.headers.get("Mcp-Session-Id") + "\r\n";
  }

  private Socket send(String token, String route, String headers, String json) throws IOException {
    clients.add(
        rig.connect(
            "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%sContent-Length: %d\r\n\r\n%s"
                .formatted(route, token, headers, json.length(), json.replace('\'', '"'))));
    return clients.getLast();
  }

  private static String status(Socket client) throws IOException {
    return new String(client.getInputStream().readNBytes(12), UTF_8).substring(9);
  }

  private int answered() throws IOException {
    int count = 0;
    for (Socket client : clients) {
      count += client.getInputStream().available() > 0 ? 1 : 0;
    }
    return count;
  }

  private void hangUp() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
  }
}

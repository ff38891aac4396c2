package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.door.http.HttpDoorFixture.Answer;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class HttpLimitsTest {
  private static final String READ = "{'toolName':'read'}";
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final Duration SHORT = Duration.ofSeconds(1);
  private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));

  @TempDir Path folder;

  @Test
  void clientsThatStallOrDripAreCutAndHoldNoPlace() throws IOException {
    try (HttpDoorFixture rig = rig(100, SHORT);
        Socket silent = rig.connect("");
        Socket idle = rig.connect("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
        Socket inHeaders = rig.connect(rig.head() + "Slow: ");
        Socket inBody = rig.connect(rig.head() + "Content-Length: 9000\r\n\r\n{")) {
      SOON.until(
          () -> Stream.of(inHeaders, inBody).filter(HttpLimitsTest::drips).toList().isEmpty());

      assertThat(silent.getInputStream().readAllBytes()).isEmpty();
      assertThat(idle.getInputStream().readAllBytes()).asString(UTF_8).startsWith("HTTP/1.1 200");
      SOON.until(() -> !rig.audit().isEmpty()); // It is written after the cut.
      assertThat(rig.audit()).map(call -> call.reason()).containsExactly("invalid_arguments");
    }
  }

  @Test
  void clientThatDoesNotReadLosesItsConnectionAndItsPlace() throws IOException {
    String call = "Content-Length: 20\r\n\r\n{\"toolName\":\"large\"}";
    try (HttpDoorFixture rig = rig(100, SHORT);
        Socket deaf = rig.connect(rig.head() + call)) {
      SOON.until(() -> rig.ran.size() == 1);
      SOON.until(() -> rig.post(READ).gist().equals("200 success"));

      assertThat(deaf.getInputStream().transferTo(OutputStream.nullOutputStream()))
          .isLessThan(16 << 20);
    }
  }

  @Test
  void stalledBodyLeavesThePlaceToOthers() throws IOException {
    try (HttpDoorFixture rig = rig(100, LONG);
        Socket _ = rig.connect(rig.head() + "Content-Length: 900000\r\n\r\n{")) {
      assertThat(rig.post(READ).gist()).isEqualTo("200 success");
    }
  }

  @Test
  void silentClientsThatTakeEveryConnectionMakeWay() throws IOException {
    try (HttpDoorFixture rig = rig(2, Duration.ofSeconds(10));
        Socket first = rig.connect("");
        Socket _ = rig.connect("")) {
      assertThat(rig.post(READ).gist()).isEqualTo("200 success");
      assertThat(first.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void pastTheLimitAndWhileDrainingCallsAreToldToComeBack() throws IOException {
    try (HttpDoorFixture rig = rig(100, LONG)) {
      var slow = CompletableFuture.supplyAsync(() -> rig.post(HttpDoorFixture.write("slow", "k")));
      SOON.until(() -> rig.ran.size() == 1);

      Answer refused = rig.post(READ);
      assertThat(refused.gist()).isEqualTo("503 overloaded");
      assertThat(refused.header("Retry-After")).isEqualTo("1");
      assertThat(rig.get("/healthz").text("status")).isEqualTo("ok");

      Thread drain = Thread.startVirtualThread(rig.door::drain);
      SOON.until(() -> rig.get("/healthz").gist().equals("503 overloaded"));
      assertThat(drain.isAlive()).isTrue();
      rig.releaseSlow.countDown();
      assertThat(slow.join().gist()).isEqualTo("200 success");
      assertThat(rig.post(READ).gist()).isEqualTo("503 overloaded");
    }
  }

  @Test
  void bodiesShareABudgetOfMemory() throws IOException {
    String text = "{'toolName':'read','args':{'t':'" + "x".repeat(80_000) + "'}}";
    String values = "{'toolName':'read','args':{'t':[" + "{},".repeat(5000) + "0]}}";
    var budget = new MemoryBudget(1 << 20);
    var limits = new HttpLimits(10, 100, 1 << 20, budget, LONG, LONG);
    try (HttpDoorFixture rig = new HttpDoorFixture(folder, "", _ -> limits)) {
      String unfinished = "Content-Length: 90000\r\n\r\n" + " ".repeat(80_000);
      try (Socket _ = rig.connect(rig.head() + unfinished)) {
        // Whichever comes second is refused, so the unfinished one must have been read.
        SOON.until(() -> !hasRoom(budget, 400_000));
        assertThat(rig.post(text).gist()).isEqualTo("503 overloaded");
      }
      SOON.until(() -> rig.post(text).gist().equals("200 success"));
      assertThat(rig.post(values).gist()).isEqualTo("413 too_large");
    }
  }

  @Test
  void theValuesOfAShortBodyCountToo() throws IOException {
    String text = "{'toolName':'read','args':{'t':'" + "{},".repeat(600) + "'}}";
    String values = "{'toolName':'read','args':{'t':[" + "{},".repeat(600) + "0]}}";
    var limits = new HttpLimits(10, 100, 1 << 20, new MemoryBudget(128 << 10), LONG, LONG);
    try (HttpDoorFixture rig = new HttpDoorFixture(folder, "", _ -> limits)) {
      assertThat(rig.post(text).gist()).isEqualTo("200 success");
      assertThat(rig.post(values).gist()).isEqualTo("413 too_large");
    }
  }

  /** A door with one place. */
  private HttpDoorFixture rig(int connections, Duration patience) throws IOException {
    return new HttpDoorFixture(
        folder,
        "",
        _ ->
            new HttpLimits(
                1, connections, 1 << 20, new MemoryBudget(64 << 20), patience, patience));
  }

  /** Holds the budget's lock, so that no request sees the trial's memory as taken. */
  private static boolean hasRoom(MemoryBudget budget, long bytes) {
    synchronized (budget) {
      try (MemoryBudget.Reservation trial = budget.reserve("trial")) {
        trial.add(bytes);
        return true;
      } catch (OverBudget full) {
        return false;
      }
    }
  }

  private static boolean drips(Socket socket) {
    try {
      socket.getOutputStream().write(' ');
      return true;
    } catch (IOException cut) {
      return false;
    }
  }
}

package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code capstile serve} as an operator runs it. */
class ServeTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path folder;

  @Test
  void appliesAnEditAndOnSigtermAnswersTheCallInFlight() throws Exception {
    var release = new CountDownLatch(1);
    try (var service =
        RecordingService.start(
            _ -> {
              release.await();
              return RecordingService.Response.ok("kept");
            })) {
      configure(service.url(), "notes.other");
      String token =
          ServeProcess.token(folder, "--agent", "writer", "--actor", "a", "--workspace", "w");
      try (ServeProcess served = ServeProcess.start(folder)) {
        assertThat(served.call(token, write(true)).status()).isEqualTo(403);
        configure(service.url(), "notes.write");
        await().atMost(PATIENCE).until(() -> served.call(token, write(true)).status() == 200);

        var inFlight = new FutureTask<>(() -> served.call(token, write(false)));
        Thread.startVirtualThread(inFlight);
        await().atMost(PATIENCE).until(() -> service.received().size() == 1);
        served.process().handle().destroy();
        await().atMost(PATIENCE).until(() -> served.call(token, write(true)).status() == 503);
        release.countDown();

        assertThat(inFlight.get().body().path("outcome").asString()).isEqualTo("success");
        assertThat(served.process().waitForExit().err()).doesNotContainIgnoringCase("helidon");
      }
      assertThat(InProcessCli.audit(folder))
          .anyMatch(call -> call.toString().contains("\"success\""));
      InProcessCli.run(folder, "audit", "verify").assertExit(0);
    }
  }

  @Test
  void addressThatCannotBeHadIsAUsageError() throws IOException {
    Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n");
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      String address = "127.0.0.1:" + taken.getLocalPort();

      assertThat(InProcessCli.run(folder, "serve", "--listen", address).assertExit(2).err())
          .contains("cannot listen on " + address);
    }
    assertThat(InProcessCli.run(folder, "serve", "--listen", "localhost").assertExit(2).err())
        .contains("HOST:PORT");
  }

  private void configure(String endpoint, String allowed) throws IOException {
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        servers:
          notes:
            endpoint: %s
            tools:
              append: {effect: write, needs: [notes.write]}
        agents:
          writer: {allow: [%s]}
        """
            .formatted(endpoint, allowed));
  }

  private static Map<String, Object> write(boolean dryRun) {
    Map<String, Object> call = new HashMap<>(Map.of("toolName", "notes__append", "dryRun", dryRun));
    Stream.of("sessionId", "runId", "toolCallId", "traceId", "idempotencyKey")
        .forEach(field -> call.put(field, "1"));
    return call;
  }
}

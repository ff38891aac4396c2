package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RunningProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class InterruptedCallTest {
  private static final String CONFIGURATION =
      """
      version: 1
      servers:
        bank:
          endpoint: BANK_URL
          tools:
            pay: {effect: write, needs: [bank.pay]}
      agents:
        clerk:
          allow: [bank.pay]
      """;

  @Test
  void aWriteOutlivesSigtermAndItsRetryGetsItsResult(@TempDir Path folder) throws IOException {
    String[] call = {"call", "--agent", "clerk", "bank__pay"};
    var mayAnswer = new CountDownLatch(1);
    try (var bank =
        RecordingService.start(
            _ -> {
              mayAnswer.await();
              return RecordingService.Response.ok("paid");
            })) {
      Files.writeString(
          folder.resolve("capstile.yaml"), CONFIGURATION.replace("BANK_URL", bank.url()));
      try (RunningProcess command = Capstile.command(call).in(folder).start()) {
        await().atMost(Duration.ofMinutes(2)).until(() -> !bank.received().isEmpty());
        command.handle().destroy();
        command.awaitOnErr(Pattern.compile("interrupted: waiting"));
        mayAnswer.countDown();

        ProcessResult terminated = command.waitForExit().assertExit(143);
        assertThat(terminated.out()).isEmpty();
        assertThat(terminated.err()).contains("ended as success");
      }
      ProcessResult retry = InProcessCli.run(folder, call).assertExit(0);

      assertThat(retry.out()).isEqualTo("paid\n");
      assertThat(retry.err()).startsWith("replayed: ");
      assertThat(bank.received()).hasSize(1);
    }
  }
}

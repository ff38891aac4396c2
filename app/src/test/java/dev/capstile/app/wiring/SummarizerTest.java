package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummarizerTest {
  @Test
  void aServingGateSummarizesItsLedger(@TempDir Path folder) throws IOException {
    Installation installation =
        Installation.load(Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n"));
    var event = new ChainEntry.Event("noted", null, "someone", Map.of());
    try (Store store = installation.openStore()) {
      store.journal().run(ledger -> IntStream.range(0, 4100).forEach(_ -> ledger.append(event)));
    }
    assertThat(unsummarized(installation)).isEqualTo(4100);

    try (RunningGate gate = RunningGate.start(installation)) {
      gate.serve(ListenAddress.parse("127.0.0.1:0"));
      await().atMost(Duration.ofSeconds(60)).until(() -> unsummarized(installation) < 100);
    }
  }

  private static long unsummarized(Installation installation) {
    var entries = new AtomicLong();
    installation.ledger().audit().history().usage(null, null, (_, total) -> entries.set(total));
    return entries.get();
  }
}

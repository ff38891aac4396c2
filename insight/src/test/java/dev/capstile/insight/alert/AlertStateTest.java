package dev.capstile.insight.alert;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AlertStateTest {
  /** Released ledgers hold this JSON. Renaming a member in Java must not change it. */
  @Test
  void itIsReadAndWrittenUnderItsStoredNames() {
    String stored =
        """
        {"bursts":{"clerk":{"times":[1,2],"untold":2}},\
        "gathered":{"call.unknown clerk":{"type":"call.unknown","agentId":"clerk",\
        "time":"2027-01-01T00:00:00.000Z","count":3,"examples":[{"callId":"call_1"}]}},\
        "toldAt":{"call.unknown clerk":4},"changedTools":{"none pay":5}}""";

    assertThat(AlertState.read(stored).write()).isEqualTo(stored);
  }
}

package dev.capstile.ledger.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import org.junit.jupiter.api.Test;

class UsageCounterTest {
  /** Released ledgers hold this JSON in their summaries. Renaming a member must not change it. */
  @Test
  void usageIsReadAndWrittenUnderItsStoredNames() {
    String stored =
        """
        {"calls":[{"agentId":"clerk","tool":"pay","outcome":"blocked","reason":"expired","count":2,\
        "first":"2027-01-01T00:00:00Z","last":"2027-01-02T00:00:00Z","names":{"pay":2}}],\
        "needs":[{"agentId":"clerk","name":"bank.pay","verdict":"deny","reason":"expired",\
        "rule":"bank.pay","count":2,"last":"2027-01-02T00:00:00Z","least":"to:a","greatest":"to:b",\
        "commonest":{"to:a":1}}],\
        "rules":[{"agentId":"clerk","rule":{"text":"allow bank.pay","terms":["when true"]},"count":2}]}""";

    assertThat(Json.parse(Json.write(UsageCounter.parse(stored)))).isEqualTo(Json.parse(stored));
  }
}

package dev.capstile.internal.rules.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import org.junit.jupiter.api.Test;

class RunSpecTest {
  /**
   * Released ledgers hold this JSON with each run's token. Renaming a member must not change it.
   */
  @Test
  void itIsReadAndWrittenUnderItsStoredNames() {
    String stored =
        """
        {"task":"refund","params":{"order":"7"},"caps":[{"verdict":"ALLOW",\
        "cap":"shop.refund on order:*","except":["order:1"],"expiresAt":"2027-01-01T00:00:00Z",\
        "environments":["prod"],"when":"args.amount < 9",\
        "limits":[{"max":5,"sum":"amount","window":"PT1H","each":"ACTOR"}],\
        "origin":{"file":"capstile.yaml","line":3}}],"otherwiseAsk":true,"resolved":{"a":["b"]}}""";

    assertThat(Json.parse(RunSpec.decode(stored).encode())).isEqualTo(Json.parse(stored));
  }
}

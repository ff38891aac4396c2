package dev.capstile.internal.approvals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.call.CallerKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PendingQuotaTest {
  private final List<CallerKey> askers = new ArrayList<>();

  @Test
  void aTokenThatClaimsEverMoreActorsLeavesRoomForOtherTokens() {
    IntStream.range(0, 2000).forEach(i -> ask("greedy", "actor-" + i));

    assertThat(askers).hasSize(500);
    assertThat(ask("modest", "ann")).isTrue();
  }

  @Test
  void tenActorsInALoopLeaveRoomForAnotherOfTheSameToken() {
    IntStream.range(0, 2000).forEach(i -> ask("shared", "actor-" + i / 200));

    assertThat(ask("shared", "ann")).isTrue();
  }

  @Test
  void anAgentIsBoundedHoweverManyTokensItHas() {
    IntStream.range(0, 2000).forEach(i -> ask("token-" + i, "ann"));

    assertThat(askers).hasSize(1000);
  }

  private boolean ask(String token, String actor) {
    var caller = new CallerKey("agent", token, actor);
    return PendingQuota.whyFull(caller, askers).isEmpty() && askers.add(caller);
  }
}

package dev.capstile.gateway.door.mcp.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.call.CallerKey;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HttpMcpSessionsTest {
  private Instant now = Instant.EPOCH;

  /** No request is made, so the gate is never asked. */
  private final HttpMcpSessions sessions =
      new HttpMcpSessions(new McpDoor(null, new Upstreams().directory()), () -> now);

  @Test
  void aSessionExpiresOnlyIfItRests() {
    String used = open("a", "a").id;
    String resting = open("a", "a").id;
    now = now.plus(HttpMcpSessions.IDLE);
    sessions.find(used, "a");
    now = now.plusSeconds(1);

    assertThat(sessions.find(used, "a")).isPresent();
    assertThat(sessions.find(resting, "a")).isEmpty();
  }

  @Test
  void aCallerWhoOpensTooManyLosesOnlyItsOwnHoweverManyRunsItStarts() {
    String modest = open("modest", "modest").id;
    open("modest", "modest");
    now = now.plusSeconds(1);
    String first = open("greedy", "greedy").id;
    now = now.plusSeconds(1);
    open("greedy", "greedy");
    for (int i = 3; i < HttpMcpSessions.MAX; i++) {
      open("greedy", "run-" + i);
    }

    assertThat(sessions.find(modest, "modest")).isPresent();
    assertThat(sessions.find(first, "greedy")).isEmpty();
  }

  private HttpMcpSession open(String agent, String owner) {
    return sessions.open(owner, new CallerKey(agent, "", ""));
  }
}

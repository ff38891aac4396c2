package dev.capstile.gateway.upstream.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.internal.call.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FairPermitsTest {
  private final FairPermits permits = new FairPermits(0);
  private final List<String> served = new CopyOnWriteArrayList<>();

  @Test
  void agentsTakeTurnsAndSoDoTheActorsOfEach() {
    for (String actor : List.of("ann", "ann", "ann", "bob", "cy")) {
      queue("busy", actor, new Cancellation());
    }
    queue("quiet", "dee", new Cancellation());
    permits.give();

    await().until(() -> served.size() == 6);
    assertThat(served).containsExactly("ann", "dee", "bob", "cy", "ann", "ann");
  }

  @Test
  void aCancelledCallLeavesTheQueueAndTakesNoPermit() throws InterruptedException {
    var cancelled = new Cancellation();
    Thread first = queue("agent", "ann", cancelled);
    Thread second = queue("agent", "bob", new Cancellation());
    cancelled.cancel();
    first.join();
    permits.give();
    second.join();

    assertThat(served).containsExactly("bob");
  }

  private Thread queue(String agent, String actor, Cancellation cancellation) {
    long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
    Thread thread =
        Thread.startVirtualThread(
            () -> {
              if (permits.take(
                  new UpstreamRequest.Caller(agent, actor, actor, null), deadline, cancellation)) {
                served.add(actor);
                permits.give();
              }
            });
    await().until(() -> thread.getState() == Thread.State.WAITING);
    return thread;
  }
}

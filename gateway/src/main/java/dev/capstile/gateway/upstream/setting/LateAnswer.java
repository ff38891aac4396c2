package dev.capstile.gateway.upstream.setting;

import dev.capstile.internal.tool.ToolReply;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The wait for an answer that comes after its call has timed out. */
public final class LateAnswer {
  private static final ToolReply NONE = new ToolReply.Lost("no answer came", null);

  private LateAnswer() {}

  /**
   * Waits in the background. The result completes only if a usable answer comes within the limit.
   *
   * @param cleanUp runs when the wait ends, with whether such an answer came
   */
  public static CompletableFuture<ToolReply> await(
      CompletableFuture<ToolReply> answer, Duration limit, Consumer<Boolean> cleanUp) {
    var late = new CompletableFuture<ToolReply>();
    Thread.startVirtualThread(
        () -> {
          ToolReply reply =
              answer.copy().completeOnTimeout(NONE, limit.toMillis(), TimeUnit.MILLISECONDS).join();
          boolean came = !(reply instanceof ToolReply.Lost);
          cleanUp.accept(came);
          if (came) {
            late.complete(reply);
          }
        });
    return late;
  }
}

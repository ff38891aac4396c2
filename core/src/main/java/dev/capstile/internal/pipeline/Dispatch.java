package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.tool.Invocation;
import dev.capstile.internal.tool.Reply;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one place where a tool is reached. */
final class Dispatch {
  private static final System.Logger LOG = System.getLogger(Dispatch.class.getName());

  private Dispatch() {}

  /**
   * Sends the call once.
   *
   * @param toolKey the key that a write has claimed; null for a read or a preview
   */
  static Reply send(AuthorizedCall call, @Nullable String toolKey) {
    ReceivedCall received = call.received();
    Map<String, @Nullable Object> args =
        call.isDryRun()
            ? requireNonNull(call.preview()).over(call.demand().args())
            : call.demand().args();
    // A preview gets a key of its own, or a tool that keeps keys would replay it for the write.
    Call forTool =
        received
            .call()
            .withTarget(call.tool().ownName(), args)
            .withKey(toolKey == null ? received.id() : toolKey);
    boolean cancellable = toolKey == null || call.tool().mapping().repetition().cancellable();
    MemoryBudget.Reservation memory = ResultMemory.reserve(received.request());
    try {
      Reply reply =
          call.tool()
              .runner()
              .run(
                  new Invocation(
                      received.identity().agentId(),
                      forTool,
                      received.request().exchange(),
                      cancellable,
                      received.span(),
                      memory));
      return ResultMemory.hold(call, reply, memory);
    } catch (Exception | Error e) {
      memory.close();
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      // An exception's message may quote a secret, so only its type and place are told.
      String what = call.tool().name() + " threw " + e.getClass().getName();
      StackTraceElement[] frames = e.getStackTrace();
      LOG.log(Level.WARNING, () -> frames.length == 0 ? what : what + " at " + frames[0]);
      return new Reply.Lost(what, null);
    }
  }

  /** What a tool's reply means for the caller. */
  static Outcome outcome(AuthorizedCall call, Reply reply) {
    if (call.isDryRun()) {
      return DryRuns.describe(call, reply);
    }
    String callId = call.id();
    return switch (reply) {
      case Reply.Done(var result) -> new Outcome.Success(callId, result);
      case Reply.Failed(var message, var result) -> new Outcome.Failure(callId, message, result);
      case Reply.NotReached(var message, var result) ->
          new Outcome.Failure(callId, message, result);
      case Reply.Lost lost when call.isWrite() ->
          new Outcome.Unknown(callId, lost.message() + ". " + Replays.doubt(callId));
      case Reply.Lost lost -> new Outcome.Failure(callId, lost.message(), null);
    };
  }
}

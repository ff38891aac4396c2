package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one place where a tool is reached. */
final class ToolInvoker {
  private static final System.Logger LOG = System.getLogger(ToolInvoker.class.getName());

  private ToolInvoker() {}

  /**
   * Sends the call once.
   *
   * @param toolKey the key that a write holds; null for a read or a preview
   */
  static ToolReply send(AuthorizedCall call, @Nullable String toolKey) {
    ReceivedCall received = call.received();
    Map<String, @Nullable Object> args =
        call.isDryRun()
            ? requireNonNull(call.preview()).over(call.resolved().args())
            : call.resolved().args();
    // A preview gets a key of its own, or a tool that keeps keys would replay it for the write.
    Call forTool =
        received
            .call()
            .withTarget(call.tool().ownName(), args)
            .withKey(toolKey == null ? received.id() : toolKey);
    boolean cancellable = toolKey == null || call.tool().mapping().retries().cancellable();
    MemoryBudget.Reservation memory = ResultMemory.reserve(received.request());
    try {
      ToolReply reply =
          call.tool()
              .runner()
              .run(
                  new ToolInvocation(
                      received.identity().agentId(),
                      received.identity().bound().get(Field.ACTOR_ID),
                      forTool,
                      received.request().receipt().cancellation(),
                      received.request().client(),
                      cancellable,
                      !call.tool().mapping().redacted().isEmpty(),
                      received.span(),
                      memory));
      return ResultMemory.hold(call, RedactedReply.of(call.tool(), reply), memory);
    } catch (Exception | Error e) {
      memory.close();
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return threw(call, e);
    }
  }

  /** An exception's message may quote a secret, so the caller learns only its type. */
  private static ToolReply threw(AuthorizedCall call, Throwable thrown) {
    String what = call.tool().name() + " threw " + thrown.getClass().getName();
    LOG.log(Level.WARNING, call.id() + ": " + what, MaskedException.of(thrown, new LogMask(call)));
    return thrown instanceof Exception e && call.tool().runner().hadNoEffect(e)
        ? new ToolReply.NotReached(what + ", and changed nothing")
        : new ToolReply.Lost(what, null);
  }

  /** What a tool's reply means for the caller. */
  static Outcome outcome(AuthorizedCall call, ToolReply reply) {
    if (call.isDryRun()) {
      return DryRunStep.describe(call, reply);
    }
    String callId = call.id();
    return switch (reply) {
      case ToolReply.Done(var result) -> new Outcome.Success(callId, result);
      case ToolReply.Failed(var message, var result) ->
          new Outcome.Failure(callId, message, result);
      case ToolReply.NotReached(var message, var result) ->
          new Outcome.Failure(callId, message, result);
      case ToolReply.Lost lost when call.isWrite() ->
          new Outcome.Unknown(callId, lost.message() + ". " + ReplayStep.doubt(call, callId));
      case ToolReply.Lost lost -> new Outcome.Failure(callId, lost.message(), null);
    };
  }
}

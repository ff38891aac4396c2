package dev.capstile.internal.tool;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What a runner can say about a call. The messages go to the caller, so they hold no secret. */
public sealed interface ToolReply {

  /** The tool answered with a JSON value. */
  record Done(@Nullable Object result) implements ToolReply {}

  /** The tool answered that it failed. */
  record Failed(String message, @Nullable Object result) implements ToolReply {}

  /**
   * The call certainly had no effect: it was never sent, or the server turned it away unrun.
   *
   * @param result what the server said when it turned the call away, if anything
   */
  record NotReached(String message, @Nullable Object result) implements ToolReply {
    public NotReached(String message) {
      this(message, null);
    }
  }

  /**
   * The call was sent and no usable answer came.
   *
   * @param late completes if an answer still arrives; null if none can
   */
  record Lost(String message, @Nullable CompletionStage<ToolReply> late) implements ToolReply {}
}

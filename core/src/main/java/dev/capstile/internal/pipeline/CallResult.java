package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;

/**
 * A call's outcome, with what a door needs to present it.
 *
 * @param mcpResult whether the tool's result, if there is one, is an MCP tool result
 * @param outdated whether this replays an old answer to a caller who may have wanted a new write. A
 *     door must not let that pass for a fresh result.
 */
public record CallResult(Outcome outcome, boolean mcpResult, boolean outdated) {

  /** An outcome that no tool had a part in. */
  public static CallResult of(Outcome outcome) {
    return new CallResult(outcome, false, false);
  }
}

package dev.capstile.gateway.door.hook;

import dev.capstile.call.Outcome;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.text.Escapes;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a hook prints, and its exit code. The one refusal that every client honours is exit code 2
 * with a reason on standard error.
 */
public record HookAnswer(int exitCode, String out, String err) {
  /** The exit code of a refusal, and of any failure. */
  public static final int REFUSED = 2;

  /** Leaves the call to the client's own rules and prompts. */
  public static final HookAnswer PASS = new HookAnswer(0, "", "");

  /** For a gate that could not decide. */
  public static HookAnswer failure(String cause) {
    return new HookAnswer(
        REFUSED,
        "",
        "Capstile could not check this call, so it is blocked. Tell the user why: " + cause);
  }

  /**
   * For a fault in the gate itself. The exception's message could quote the event, so it is left
   * out.
   */
  public static HookAnswer internalError(Throwable cause) {
    return failure("an internal error, " + cause.getClass().getName());
  }

  static HookAnswer refusal(Outcome outcome) {
    String how =
        outcome instanceof Outcome.Blocked blocked
            ? "blocked this call (" + blocked.reason().code()
            : "holds this call (" + outcome.code();
    return new HookAnswer(
        REFUSED,
        "",
        "Capstile %s, %s): %s".formatted(how, outcome.callId(), OutcomeJson.message(outcome)));
  }

  HookAnswer withAdvice(String advice) {
    return new HookAnswer(exitCode, out, err + "\n" + advice);
  }

  /** Tells Claude Code to {@code allow} without its prompt, or to {@code ask}. */
  static HookAnswer decision(String decision, String reason) {
    ObjectNode reply = JsonTrees.object();
    reply
        .putObject("hookSpecificOutput")
        .put("hookEventName", "PreToolUse")
        .put("permissionDecision", decision)
        .put("permissionDecisionReason", Escapes.line(reason));
    return new HookAnswer(0, reply.toString(), "");
  }
}

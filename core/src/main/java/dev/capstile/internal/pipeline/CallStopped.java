package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Refusal;

/** Thrown by a step to end a call. The pipeline records it and answers with the outcome. */
final class CallStopped extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient CallState call;
  private final transient Outcome outcome;

  CallStopped(CallState call, Refusal refusal) {
    this(call, refusal.toOutcome(call.received().id()));
  }

  CallStopped(CallState call, Outcome outcome) {
    super(null, null, false, false);
    this.call = call;
    this.outcome = outcome;
  }

  CallState call() {
    return call;
  }

  Outcome outcome() {
    return outcome;
  }
}

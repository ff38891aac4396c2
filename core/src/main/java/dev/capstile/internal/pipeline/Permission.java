package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;

/** Whether someone else may carry out a call. */
public sealed interface Permission {
  /** The call is recorded as let through. Report its result under this id. */
  record Granted(String callId) implements Permission {}

  /** The call must not be carried out: it is blocked, pending or a dry run. */
  record Refused(Outcome outcome) implements Permission {}
}

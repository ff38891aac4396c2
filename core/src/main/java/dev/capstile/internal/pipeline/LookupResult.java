package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import java.util.Map;

/** What asking for an earlier call comes to. */
public sealed interface LookupResult {

  /** The call's answer as it stands now; its outcome may be {@code running}. */
  record Found(Map<String, Object> answer) implements LookupResult {}

  /** The call is not the caller's own, or the caller no longer holds what it needed. */
  record Refused(Outcome.Blocked blocked) implements LookupResult {}
}

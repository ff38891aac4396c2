package dev.capstile.internal.pipeline;

import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.sessions.CallFlow;
import dev.capstile.internal.sessions.SessionDoubt;
import dev.capstile.internal.sessions.StoredSession;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the session step has made of a call.
 *
 * @param doubt why the call would not pass alone; null if nothing speaks against it
 * @param verdict an allow in spite of a doubt, if a rule exempts the call
 */
record SessionVerdict(
    StoredSession session, CallFlow flow, @Nullable SessionDoubt doubt, Verdict verdict) {
  /** What the audit keeps. */
  Map<String, Object> detail() {
    return doubt == null
        ? Map.of("verdict", verdict.code())
        : new TreeMap<>(
            Map.of(
                "verdict",
                verdict.code(),
                "why",
                doubt.withoutValues(),
                "readCallId",
                doubt.reading().callId()));
  }
}

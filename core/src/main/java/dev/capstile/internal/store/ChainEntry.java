package dev.capstile.internal.store;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One link of the audit chain. The ledger adds its position, time and hash. */
public sealed interface ChainEntry {

  /** A call that took one commit: a block, a replay, a plain read. */
  record Answered(CallRecord call, RecordedOutcome ending) implements ChainEntry {}

  /** A call that is about to be sent to its tool. */
  record Intent(CallRecord call) implements ChainEntry {}

  /** What came of an intent. A later one overrides an earlier one, as a late answer does. */
  record Settled(String callId, RecordedOutcome ending) implements ChainEntry {}

  /**
   * Something other than a call, such as a change of policy.
   *
   * @param type a stable code, such as {@code policy_changed}
   * @param agentId the agent that it concerns, if any
   * @param by the person or program that caused it
   * @param detail a JSON object
   */
  record Event(String type, @Nullable String agentId, String by, Map<String, Object> detail)
      implements ChainEntry {}
}

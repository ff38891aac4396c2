package dev.capstile.internal.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The little that an alert needs of an audit entry. It holds no argument, resource or message.
 *
 * @param kind {@code blocked} or {@code unknown} for a call, and otherwise an event's type
 * @param tool as the caller spelt it, so perhaps no tool's name
 * @param pins the label of the pins from which the tool strays
 */
public record AlertCause(
    String kind,
    Instant time,
    @Nullable String agentId,
    @Nullable String tool,
    @Nullable String callId,
    @Nullable String reason,
    @Nullable String approvalId,
    @Nullable String pins) {
  public static final String BLOCKED = "blocked";
  public static final String UNKNOWN = "unknown";
  public static final String APPROVAL_REQUESTED = "approval_requested";
  public static final String APPROVAL_GRANTED = "approval_granted";
  public static final String APPROVAL_REJECTED = "approval_rejected";
  public static final String TOOL_CHANGED = "tool_changed";
}

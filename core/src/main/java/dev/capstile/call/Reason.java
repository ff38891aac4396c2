package dev.capstile.call;

import java.util.Locale;

/** Why a call was blocked. The codes are stable; later versions may add more. */
public enum Reason {
  /** A write lacks fields of the contract. */
  MISSING_FIELDS,
  /** The arguments or fields are malformed, or do not say what the call would touch. */
  INVALID_ARGUMENTS,
  /** The caller's credential or agent is not known. */
  UNAUTHENTICATED,
  /** The call claims a field that its credential binds to another value. */
  IDENTITY_MISMATCH,
  /** An operator has suspended the agent, for this actor or for all. */
  SUSPENDED,
  /** No rule gives the agent a capability of this name. */
  NO_CAPABILITY,
  /** The agent holds the capability, but not on this resource. */
  OUT_OF_SCOPE,
  /** A deny rule matches. */
  DENIED_BY_RULE,
  /** The rule that would allow the call has expired. */
  EXPIRED,
  /** The rule that would allow the call holds in other environments only. */
  WRONG_ENVIRONMENT,
  /** The condition of the rule that would allow the call is false or cannot be evaluated. */
  CONDITION_FAILED,
  /** The agent may do this, but the task of its run may not. */
  OUTSIDE_TASK,
  /** The session has read untrusted text, and the call goes where nobody trusted has said. */
  UNTRUSTED_SESSION,
  /** The tool's description or schema differs from the pinned one. */
  TOOL_CHANGED,
  /** The call needs an approval and did not get it. */
  APPROVAL_REJECTED,
  /** No tool has this name. */
  UNKNOWN_TOOL,
  /** The caller has made no call with the id that it asks for. */
  UNKNOWN_CALL,
  /** The first call with this key is still running. */
  IN_PROGRESS,
  /** The call is over a stated size. */
  TOO_LARGE,
  /** The key belongs to a different call. */
  KEY_REUSED,
  /** A matching rule's limit is used up. */
  LIMIT_REACHED,
  /** The ledger cannot be written, so nothing runs and nothing is released. */
  STORE_UNAVAILABLE,
  /** The keys of the token's issuer cannot be fetched, so the token cannot be checked. */
  ISSUER_UNAVAILABLE,
  /** The gateway has too many calls in flight, or is shutting down. */
  OVERLOADED;

  private final String code = name().toLowerCase(Locale.ROOT);

  /** The reason as answers and the audit spell it, such as {@code no_capability}. */
  public String code() {
    return code;
  }
}

package dev.capstile.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One call in the audit. Not meant to be implemented elsewhere. */
public interface AuditEntry {

  /** The position of the call's first entry in its chain. */
  long seq();

  /** When that entry was committed. */
  Instant time();

  /** The id that the call's outcome carried. */
  String callId();

  /** The agent that called. */
  String agentId();

  /** The tool's name as it was called. */
  String tool();

  /** The hash of the arguments as they were sent, in hex. */
  String argsHash();

  /**
   * The code of the call's latest outcome, or {@code running} while it has none. A call that its
   * caller carries out is {@code allowed} until its result is reported, and {@code unreported} if
   * no result ever is.
   */
  String outcome();

  /** The code of the reason, if the call was blocked. */
  @Nullable String reason();

  /** Everything recorded about the call, as one line of {@code capstile audit --json}. */
  String toJson();
}

package dev.capstile.internal.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's working record of a call that has an intent. Unlike an audit entry it changes, and
 * is erased in the end.
 *
 * @param write null for a read or a preview, whose intent only shows that it is still running
 */
public record IntentRecord(String callId, @Nullable Write write, Progress progress) {

  /**
   * What tells a write from others. The hashes are opaque to the ledger.
   *
   * @param key the hash of the caller and its idempotency key; null if it sent none. Unique.
   * @param fingerprint the hash of the caller, the tool, the document and the arguments
   * @param toolKey the idempotency key that the tool got
   * @param resources a short hash of each resource that the write touches
   * @param authorization what the policy was asked, so that it can be asked again
   * @param earlierSendings the calls of an idempotent write that this one was sent in place of
   */
  public record Write(
      @Nullable String key,
      String fingerprint,
      String sessionId,
      String toolKey,
      @Nullable Dedupe dedupe,
      List<String> resources,
      String authorization,
      List<String> earlierSendings) {}

  /** A key across all callers of a tool. The hash is unique. */
  public record Dedupe(String hash, Instant until) {}

  /**
   * How far the call has come.
   *
   * @param until while running, the end of its lease; while allowed, its deadline; once answered,
   *     when it may be erased; null while unknown, and once only an undelivered outcome is left.
   *     Neither ends by itself.
   * @param undeliveredFrom from when the caller counts as not having received the answer; null if
   *     it has
   * @param answer what the tool said, as JSON; while unknown, the write's arguments and the cause
   */
  public record Progress(
      State state,
      @Nullable Instant until,
      @Nullable Instant undeliveredFrom,
      @Nullable String answer) {}

  /** Whether the tool has answered. */
  public enum State {
    RUNNING,
    /** Someone else carries the call out, and may report its result. */
    ALLOWED,
    ANSWERED,
    UNKNOWN
  }

  /** Whether the call was running in a process that has stopped renewing its lease. */
  public boolean lapsedAt(Instant now) {
    return progress.state() == State.RUNNING && now.isAfter(requireNonNull(progress.until()));
  }
}

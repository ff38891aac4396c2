package dev.capstile.internal.approvals;

import dev.capstile.internal.store.Approval;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a door does about a call that needs approval.
 *
 * @param maxWait how long the call waits for the answer; null leaves that to the configuration
 * @param approvalId if not null, the call runs only by using up this approval
 */
public record ApprovalOptions(
    @Nullable Duration maxWait, @Nullable Listener listener, @Nullable String approvalId) {
  /** Leaves the request to the operators, and waits as configured. */
  public static final ApprovalOptions AS_CONFIGURED = new ApprovalOptions(null, null);

  /** For a call that names no approval. */
  public ApprovalOptions(@Nullable Duration maxWait, @Nullable Listener listener) {
    this(maxWait, listener, null);
  }

  /** Is told once of each unanswered request that a call needs, on the caller's thread. */
  @FunctionalInterface
  public interface Listener {
    /**
     * May have the request answered before it returns, and the call then goes on at once.
     *
     * @param isNew false if an earlier, equal call made the request
     * @param willWait whether the call will wait for the answer after this returns
     */
    void onRequest(Approval approval, boolean isNew, boolean willWait);
  }
}

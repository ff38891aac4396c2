package dev.capstile.internal.pipeline;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a call has waited for so far. The two waits are timed apart, so that a long wait for a
 * person does not use up the wait for an equal call.
 *
 * @param retryOf the running write that this keyless one was found to repeat
 * @param approvalId the request for approval that the call last waited for
 * @param requestsMade how many requests for approval the call has made
 * @param gaveUp whether the call must wait no longer for a person, however long it was willing to
 * @param preview what the tool said that it would do, if it was asked since the last wait
 */
record WaitState(
    @Nullable String retryOf,
    @Nullable Long equalCallSince,
    @Nullable String approvalId,
    @Nullable Long approvalSince,
    int requestsMade,
    boolean gaveUp,
    @Nullable Object preview) {

  static final WaitState NONE = new WaitState(null, null, null, null, 0, false, null);

  /** The call waits for an equal one, which it repeats if {@code repeated} names it. */
  WaitState forEqualCall(@Nullable String repeated) {
    return new WaitState(
        repeated == null ? retryOf : repeated,
        orNow(equalCallSince),
        approvalId,
        approvalSince,
        requestsMade,
        gaveUp,
        null);
  }

  WaitState forApproval(String id, boolean isNew, boolean givesUp) {
    return new WaitState(
        retryOf,
        equalCallSince,
        id,
        orNow(approvalSince),
        requestsMade + (isNew ? 1 : 0),
        givesUp,
        null);
  }

  WaitState withPreview(Object shown) {
    return new WaitState(
        retryOf, equalCallSince, approvalId, approvalSince, requestsMade, gaveUp, shown);
  }

  Duration timeForEqualCall() {
    return since(equalCallSince);
  }

  Duration timeForApproval() {
    return since(approvalSince);
  }

  private static long orNow(@Nullable Long nanoTime) {
    return nanoTime == null ? System.nanoTime() : nanoTime;
  }

  private static Duration since(@Nullable Long nanoTime) {
    return nanoTime == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - nanoTime);
  }
}

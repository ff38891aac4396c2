package dev.capstile.internal.adapter;

import dev.capstile.call.Outcome;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.approvals.OriginalCall;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** The way from a Java host's call to the pipeline. Safe for concurrent use. */
public final class JavaDoor {
  private final Store store;
  private final Pipeline pipeline;
  private final OperatorActions actions;
  private final ApprovalOptions options;

  public JavaDoor(
      Store store, Clock clock, Supplier<ConfigSnapshot> config, ApprovalOptions options) {
    this.store = store;
    this.pipeline = new Pipeline(store, clock, config);
    this.actions = new OperatorActions(store, () -> config.get().writes());
    this.options = options;
  }

  public Store store() {
    return store;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public OperatorActions actions() {
    return actions;
  }

  /** Runs a call whose outcome goes straight to its caller. */
  public Outcome run(Request request) {
    Outcome outcome = pipeline.run(request.with(options)).outcome();
    request.receipt().deliver();
    return outcome;
  }

  /**
   * Runs a model's call. A framework interrupts the thread when its request is cancelled, and the
   * model then never gets the outcome.
   */
  Outcome runForModel(Request request) {
    Outcome outcome = pipeline.run(request.with(options)).outcome();
    request.receipt().settle(!Thread.currentThread().isInterrupted());
    return outcome;
  }

  /** The call of an approved request, for {@link #carryOut}; empty unless a Java host made it. */
  public Optional<Request> approved(String approvalId) {
    var underApproval = new ApprovalOptions(Duration.ZERO, options.listener(), approvalId);
    return actions
        .approval(approvalId)
        .filter(Approval::isApproved)
        .flatMap(OriginalCall::of)
        .map(made -> Request.of(Door.JAVA, made.caller(), made.call()).with(underApproval));
  }

  /**
   * Runs an approved call in its caller's place. The caller has not heard the outcome, so their
   * next equal call gets it, and does not ask for a second write.
   */
  public Outcome carryOut(Request approved) {
    Outcome outcome = pipeline.run(approved).outcome();
    approved.receipt().abandon();
    return outcome;
  }
}

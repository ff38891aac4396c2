package dev.capstile.service.token;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.Journal;
import dev.capstile.service.web.WebRequest;
import java.util.concurrent.Semaphore;

/**
 * Turns a sign-in at the issuer into a one-time link, which then opens a session like any other.
 */
public final class IssuerLogins {
  /**
   * Half of what the door lets the operators' routes have. Anyone can begin a sign-in, and a slow
   * issuer must not keep an operator with a key from stopping an agent.
   */
  private static final int AT_ONCE = 2;

  private final Semaphore turns = new Semaphore(AT_ONCE);
  private final OperatorIssuer issuer;
  private final Journal journal;
  private final FailedLogins failures;

  IssuerLogins(OperatorIssuer issuer, Journal journal, FailedLogins failures) {
    this.issuer = issuer;
    this.journal = journal;
    this.failures = failures;
  }

  /** The address at the issuer to which the browser goes. */
  public String begin(OperatorIssuer.Attempt attempt) throws Refusal {
    takeTurn();
    try {
      return issuer.begin(attempt);
    } finally {
      turns.release();
    }
  }

  /** The secret of a link for whoever the request shows to have signed in. */
  public TokenSecret finish(OperatorIssuer.Attempt attempt, WebRequest request) throws Refusal {
    takeTurn();
    try {
      Operator operator =
          issuer.finish(attempt, request.parameter("state"), request.parameter("code"));
      return new CredentialOperations(journal).createLink(operator).secret();
    } catch (Issuer.Rejected rejected) {
      failures.record("operator_" + rejected.why, request.peer(), null);
      throw rejected.refusal;
    } finally {
      turns.release();
    }
  }

  private void takeTurn() throws Refusal {
    if (!turns.tryAcquire()) {
      throw new Refusal(Reason.OVERLOADED, "others are signing in; try again in a moment");
    }
  }
}

package dev.capstile.service.token;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;

/** The company's issuer, at which operators sign in to the console. Safe for concurrent use. */
public interface OperatorIssuer {
  /**
   * One browser's sign-in. Nothing is stored for it, so it may end on another node.
   *
   * @param seed a random value that only this browser holds
   * @param callback where the issuer sends the browser back to
   */
  record Attempt(String seed, String callback) {}

  /**
   * The address at the issuer to which the browser goes.
   *
   * @throws Refusal if the issuer is out of reach
   */
  String begin(Attempt attempt) throws Refusal;

  /**
   * Who has signed in, by what the browser brought back.
   *
   * @throws Refusal if the issuer is out of reach
   */
  Operator finish(Attempt attempt, String state, String code) throws Issuer.Rejected, Refusal;
}

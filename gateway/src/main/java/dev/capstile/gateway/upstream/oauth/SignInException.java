package dev.capstile.gateway.upstream.oauth;

/** There is no token to send. The message says what to do about it, and holds no secret. */
public class SignInException extends Exception {
  private static final long serialVersionUID = 1L;

  SignInException(String message) {
    super(message, null, false, false);
  }
}

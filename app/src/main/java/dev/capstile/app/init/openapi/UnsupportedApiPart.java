package dev.capstile.app.init.openapi;

/** An operation cannot be a REST tool. The message says why. */
final class UnsupportedApiPart extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnsupportedApiPart(String why) {
    super(why);
  }
}

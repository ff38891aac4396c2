package dev.capstile.internal.scope.shell;

/** The line is not valid bash, or uses syntax whose effect cannot be told from its text. */
final class UnreadableLine extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnreadableLine() {
    super(null, null, false, false);
  }

  static void unless(boolean readable) {
    if (!readable) {
      throw new UnreadableLine();
    }
  }
}

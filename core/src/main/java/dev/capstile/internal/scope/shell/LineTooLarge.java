package dev.capstile.internal.scope.shell;

/** The line is past one of the limits that keep reading it quick. */
public final class LineTooLarge extends RuntimeException {
  private static final long serialVersionUID = 1;

  private LineTooLarge(String message) {
    super(message);
  }

  static void check(int count, int limit, String what) {
    if (count > limit) {
      throw new LineTooLarge(
          "the shell line has more than %d %s; split it into several calls".formatted(limit, what));
    }
  }
}

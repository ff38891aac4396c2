package dev.capstile.app.cli.common;

/** The person who runs a command. */
public final class LocalUser {
  private LocalUser() {}

  /** Their name in the audit: the OS user. */
  public static String name() {
    return System.getProperty("user.name");
  }
}

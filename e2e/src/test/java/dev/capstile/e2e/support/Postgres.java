package dev.capstile.e2e.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A throwaway PostgreSQL cluster. Without Debian's package the test skips, or fails if CI=true. */
public final class Postgres implements AutoCloseable {
  private final RunningProcess script;
  private final String url;

  public Postgres() {
    if (Files.notExists(Path.of("/usr/lib/postgresql"))) {
      Node.missing("Debian's package postgresql is not installed");
    }
    script = Command.of(List.of(Checkout.file(".ci/postgres").toString())).start();
    url = script.nextLine();
  }

  /** With the user and the password. */
  public String url() {
    return url;
  }

  /** Ends the server with no checkpoint, so that it must recover from its log. */
  public void crash() {
    tell("crash");
  }

  /** Returns once the server takes connections again. */
  public void start() {
    tell("start");
  }

  private void tell(String command) {
    script.sendLine(command);
    script.nextLine();
  }

  @Override
  public void close() {
    script.closeInput();
    script.waitForExit();
  }
}

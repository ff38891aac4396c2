package dev.capstile.app;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** Starts the capstile program. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    // Only the terminal holds standard output. A line that some library prints must not end up
    // among results, or in the middle of a protocol.
    System.setOut(System.err);
    var terminal =
        new Terminal(
            System.in, new FileOutputStream(FileDescriptor.out), System.err, Main::isOnTerminal);
    LogLines.install(terminal);
    int code = Cli.run(terminal, args);
    String warmUp = System.getProperty("capstile.warmUp");
    if (warmUp != null) {
      WarmUp.hooks(Path.of(warmUp));
    }
    System.exit(code);
  }

  private static boolean isOnTerminal() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }
}

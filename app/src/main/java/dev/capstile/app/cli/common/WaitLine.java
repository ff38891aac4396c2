package dev.capstile.app.cli.common;

import java.time.Duration;
import java.util.function.Supplier;

/** Shows a person at a terminal what a command is waiting for, and for how many seconds. */
public final class WaitLine {
  /** Work that ends sooner shows nothing. */
  private static final Duration TICK = Duration.ofSeconds(1);

  private final Terminal terminal;
  private final String what;
  private boolean over;

  private WaitLine(Terminal terminal, String what) {
    this.terminal = terminal;
    this.what = what;
  }

  /** Does {@code work}, which must print no results, and erases the line when it ends. */
  public static <T> T during(Terminal terminal, String what, Supplier<T> work) {
    var line = new WaitLine(terminal, what);
    Thread ticker = Thread.ofPlatform().daemon().start(line::countSeconds);
    try {
      return work.get();
    } finally {
      line.end(ticker);
    }
  }

  private void countSeconds() {
    try {
      for (int seconds = 1; ; seconds++) {
        Thread.sleep(TICK);
        show(seconds);
      }
    } catch (InterruptedException _) {
      // The work has ended.
    }
  }

  private synchronized void show(int seconds) {
    if (!over) {
      terminal.status(what + ": " + seconds + " s");
    }
  }

  private synchronized void end(Thread ticker) {
    over = true;
    ticker.interrupt();
    terminal.eraseStatus();
  }
}

package dev.capstile.app.cli.common;

import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** What every command has: the terminal and {@code -c FILE}. Its result is its exit code. */
public abstract class Subcommand implements Callable<Integer> {
  @Mixin protected ConfigOption config = new ConfigOption();

  @SuppressWarnings("NullAway.Init") // Set by whoever makes the command, before it runs.
  protected Terminal terminal;

  /** Sets where the command reads and prints. */
  public final void useTerminal(Terminal terminal) {
    this.terminal = terminal;
  }
}

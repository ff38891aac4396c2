package dev.capstile.app.cli.common;

import picocli.CommandLine.Option;

/** {@code --json}, for commands that print data. */
public final class JsonOption {
  @Option(names = "--json", order = 0, description = "Print JSON, one object on each line.")
  boolean json;

  /** Whether the flag was given. */
  public boolean enabled() {
    return json;
  }
}

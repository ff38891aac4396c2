package dev.capstile.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

/** How a program ended, and all that it printed. */
public record ProcessResult(int exitCode, String out, String err) {

  /** Asserts the exit code, showing the program's output if it is another. */
  public ProcessResult assertExit(int expected) {
    assertThat(exitCode).as("exit code%nstdout: %s%nstderr: %s", out, err).isEqualTo(expected);
    return this;
  }
}

package dev.capstile.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A program to start. It inherits the test's environment, with the test's JDK as JAVA_HOME. */
public final class Command {
  private final ProcessBuilder builder;

  private Command(List<String> words) {
    builder = new ProcessBuilder(words);
    env("JAVA_HOME", System.getProperty("java.home"));
  }

  public static Command of(List<String> words) {
    return new Command(words);
  }

  /** Sets the working folder. */
  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command env(String name, String value) {
    builder.environment().put(name, value);
    return this;
  }

  /** Keeps only what finds programs, as an MCP client does: notably, no locale. */
  public Command minimalEnv() {
    builder.environment().keySet().retainAll(List.of("PATH", "HOME", "JAVA_HOME"));
    return this;
  }

  /** Runs the program to its end, with nothing on its standard input. */
  public ProcessResult run() {
    return run("");
  }

  /** Runs the program to its end, with this text on its standard input. */
  public ProcessResult run(String input) {
    try (RunningProcess running = start()) {
      running.sendLast(input);
      return running.waitForExit();
    }
  }

  /** Starts the program; close the result, so that no process outlives the test. */
  public RunningProcess start() {
    try {
      return new RunningProcess(builder.start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.capstile.app.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.text.Escapes;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A command's standard streams, always in UTF-8. Much of what is printed was written by an agent or
 * a tool, so every method escapes control and invisible characters.
 *
 * <p>A command gets one by declaring a constructor that takes it. Results are buffered until {@link
 * #flush} or the command's end; writing them may throw {@link OutputFailure}.
 */
public final class Terminal {
  private static final String ERASE_TO_END = "\033[K";

  private final InputStream in;
  private final OutputStream rawOut;
  private final Writer out;
  private final PrintStream err;
  private final BooleanSupplier watched;
  private Map<String, String> environment = System.getenv();
  private volatile boolean statusShown;

  /** Streams that no person is watching. */
  public Terminal(InputStream in, OutputStream out, OutputStream err) {
    this(in, out, err, () -> false);
  }

  /** Streams that are a person's terminal if {@code watched} says so, which few commands ask. */
  public Terminal(InputStream in, OutputStream out, OutputStream err, BooleanSupplier watched) {
    this.watched = watched;
    this.in = in;
    this.rawOut = out;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.err = new PrintStream(err, true, UTF_8);
  }

  /** Whether standard input and output are a person's terminal. */
  public boolean isWatched() {
    return watched.getAsBoolean();
  }

  /** Replaces the environment in which commands look for a client's settings. */
  public Terminal withEnvironment(Map<String, String> variables) {
    environment = Map.copyOf(variables);
    return this;
  }

  /** One of the variables that say where a client keeps its settings, and how it was started. */
  public @Nullable String variable(String name) {
    return environment.get(name);
  }

  /** Standard input. */
  public InputStream in() {
    return in;
  }

  /** Standard output with nothing escaped, for a protocol that a program reads. */
  public OutputStream unescapedOut() {
    return rawOut;
  }

  /** Prints exactly one line of results; a line break within it is escaped. */
  public void println(String line) {
    write(Escapes.line(line));
  }

  /** Prints an empty line. */
  public void println() {
    write("");
  }

  /** Prints text with its line breaks and tabs. */
  public void printText(String text) {
    text.replace("\r\n", "\n")
        .replace("\r", "\\r")
        .lines()
        .forEach(line -> write(Escapes.keepingTabs(line)));
  }

  /** Prints a value as one line of JSON. */
  public void printJson(@Nullable Object value) {
    println(Json.write(value));
  }

  /** Prints the rows that were added since the table was last printed. */
  public void print(TextTable table) {
    table.takeLines().forEach(this::write);
  }

  /** Hands over the results printed so far. */
  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }

  /** Prints one line on standard error, in place of any status. */
  public void note(String line) {
    eraseStatus();
    err.print(Escapes.line(line) + "\n");
  }

  /** Replaces the last status on standard error, if a person is watching. Empty erases it. */
  void status(String status) {
    if (watched.getAsBoolean()) {
      err.print("\r" + Escapes.line(status) + ERASE_TO_END);
      err.flush();
      statusShown = !status.isEmpty();
    }
  }

  /** Erases the status, if one is shown. */
  void eraseStatus() {
    if (statusShown) {
      status("");
    }
  }

  /** Reports a problem on standard error, under the program's name. */
  public void error(String cause) {
    note("capstile: " + cause);
  }

  private void write(String line) {
    try {
      out.write(line + "\n");
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }
}

package dev.capstile.gateway.upstream.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.process.ChildProcess;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.tool.ToolReply;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a program. */
final class CommandExecution implements PreparedRequest {
  /** Room for any report of a failure; the rest of a program's standard error is dropped. */
  private static final int MAX_ERROR_CHARS = 64 * 1024;

  /** Java and shells report death by a signal as this plus its number, of which Linux has 64. */
  private static final int SIGNALLED = 128;

  private static final int SIGNALS = 64;

  private final String subject;
  private final LaunchCommand launch;
  private final String input;
  private final Redactor redactor;
  private final StringBuilder errors = new StringBuilder();
  private @Nullable ChildProcess child;
  private boolean aborted;

  CommandExecution(String tool, LaunchCommand launch, String input, Redactor redactor) {
    this.subject = "command " + tool;
    this.launch = launch;
    this.input = input;
    this.redactor = redactor;
  }

  @Override
  public String subject() {
    return subject;
  }

  @Override
  public boolean outlivesTimeout() {
    return false;
  }

  @Override
  public ToolReply send(BooleanSupplier mayBegin, MessageBuffer output)
      throws InterruptedException {
    if (!mayBegin.getAsBoolean()) {
      return new ToolReply.NotReached(subject + " was given up before it started");
    }
    ChildProcess started;
    try {
      started = hold(ChildProcess.start(launch, redactor, this::noteError));
    } catch (ChildProcess.KilledAtStart e) {
      return lost("was killed as it started");
    } catch (IOException e) {
      return new ToolReply.NotReached(
          subject + " did not start: " + redactor.clean(String.valueOf(e.getMessage())));
    }
    try (started) {
      return await(started, output);
    } catch (IOException e) {
      return lost("wrote output that could not be read");
    }
  }

  @Override
  public synchronized void abort() {
    aborted = true;
    if (child != null) {
      child.kill();
    }
  }

  private ToolReply await(ChildProcess running, MessageBuffer output)
      throws IOException, InterruptedException {
    Thread.ofPlatform().daemon().name("command-stdin").start(() -> feed(running));
    String text = "";
    String omitted = null;
    try {
      text = new String(output.readAll(running.output()), UTF_8);
    } catch (OverBudget e) {
      omitted = e.about("its output");
      // It is left to finish, since only its exit status can tell whether it did its work.
      if (!skipToEnd(running.output())) {
        running.kill();
        return lost(
            "was killed for writing more than " + (MessageBuffer.MAX_SKIPPED >> 20) + " MiB");
      }
    }
    int status = running.awaitExit();
    running.close(); // Waits for the last of its standard error.
    if (status > SIGNALLED && status <= SIGNALLED + SIGNALS) {
      return lost("ended with status " + status + ", as if by a signal");
    }
    if (status == 0) {
      return new ToolReply.Done(
          omitted == null ? result(status, text) : new OmittedResult(omitted));
    }
    return new ToolReply.Failed(
        subject + " exited with status " + status + (omitted == null ? "" : ", and " + omitted),
        result(status, redactor.mask(text)));
  }

  /** Whether the end came within {@link MessageBuffer#MAX_SKIPPED} bytes. */
  private static boolean skipToEnd(InputStream output) throws IOException {
    byte[] part = new byte[8192];
    for (long skipped = 0; skipped < MessageBuffer.MAX_SKIPPED; skipped += part.length) {
      if (output.readNBytes(part, 0, part.length) < part.length) {
        return true;
      }
    }
    return false;
  }

  private void feed(ChildProcess running) {
    try (OutputStream stdin = running.input()) {
      stdin.write(input.getBytes(UTF_8));
    } catch (IOException _) {
      // A program need not read its input; its status says whether it minded.
    }
  }

  private synchronized ChildProcess hold(ChildProcess started) {
    child = started;
    if (aborted) {
      started.kill();
    }
    return started;
  }

  private synchronized void noteError(String line) {
    if (errors.length() < MAX_ERROR_CHARS) {
      errors.append(line).append('\n');
    }
  }

  private synchronized Map<String, Object> result(int status, String output) {
    return new TreeMap<>(Map.of("exitCode", status, "stdout", output, "stderr", errors.toString()));
  }

  private ToolReply lost(String what) {
    return new ToolReply.Lost(subject + " " + what, null);
  }
}

package dev.capstile.gateway.upstream.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.process.Child;
import dev.capstile.gateway.process.Launch;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.upstream.declared.Delivery;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.NoRoom;
import dev.capstile.internal.tool.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a program. */
final class CommandDelivery implements Delivery {
  /** Room for any report of a failure; the rest of a program's standard error is dropped. */
  private static final int MAX_ERROR_CHARS = 64 * 1024;

  /** Java and shells report death by a signal as this plus its number, of which Linux has 64. */
  private static final int SIGNALLED = 128;

  private static final int SIGNALS = 64;

  private final String subject;
  private final Launch launch;
  private final String input;
  private final Redactor redactor;
  private final StringBuilder errors = new StringBuilder();
  private @Nullable Child child;
  private boolean aborted;

  CommandDelivery(String tool, Launch launch, String input, Redactor redactor) {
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
  public Reply send(BooleanSupplier mayBegin, MessageBuffer output) throws InterruptedException {
    if (!mayBegin.getAsBoolean()) {
      return new Reply.NotReached(subject + " was given up before it started");
    }
    Child started;
    try {
      started = hold(Child.start(launch, redactor, this::noteError));
    } catch (Child.CutShort e) {
      return lost("was killed as it started");
    } catch (IOException e) {
      return new Reply.NotReached(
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

  private Reply await(Child running, MessageBuffer output)
      throws IOException, InterruptedException {
    Thread.ofPlatform().daemon().name("command-stdin").start(() -> feed(running));
    String text = "";
    String omitted = null;
    try {
      text = new String(output.readAll(running.output()), UTF_8);
    } catch (NoRoom e) {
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
      return new Reply.Done(omitted == null ? result(status, text) : new OmittedResult(omitted));
    }
    return new Reply.Failed(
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

  private void feed(Child running) {
    try (OutputStream stdin = running.input()) {
      stdin.write(input.getBytes(UTF_8));
    } catch (IOException _) {
      // A program need not read its input; its status says whether it minded.
    }
  }

  private synchronized Child hold(Child started) {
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

  private Reply lost(String what) {
    return new Reply.Lost(subject + " " + what, null);
  }
}

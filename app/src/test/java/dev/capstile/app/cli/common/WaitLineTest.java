package dev.capstile.app.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class WaitLineTest {
  private static final String ERASED = "\r\033[K";

  private final CompletableFuture<String> shown = new CompletableFuture<>();
  private final ByteArrayOutputStream err =
      new ByteArrayOutputStream() {
        @Override
        public void flush() {
          shown.complete("done");
        }
      };

  @Test
  void aPersonSeesTheSecondsUntilTheWorkEnds() {
    assertThat(WaitLine.during(terminal(() -> true), "waiting", shown::join)).isEqualTo("done");

    assertThat(err.toString(UTF_8)).startsWith("\rwaiting: 1 s").endsWith(ERASED);
  }

  @Test
  void aMessageDoesNotRunIntoTheStatus() {
    Terminal terminal = terminal(() -> true);

    terminal.status("waiting: 1 s");
    terminal.note("the server is up");

    assertThat(err.toString(UTF_8)).endsWith(ERASED + "the server is up\n");
  }

  @Test
  void aScriptSeesNothing() {
    var asked = new CompletableFuture<Boolean>();

    BooleanSupplier nobody =
        () -> {
          asked.complete(true);
          return false;
        };

    var _ = WaitLine.during(terminal(nobody), "waiting", asked::join);

    assertThat(err.toString(UTF_8)).isEmpty();
  }

  private Terminal terminal(BooleanSupplier watched) {
    return new Terminal(
        InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, watched);
  }
}

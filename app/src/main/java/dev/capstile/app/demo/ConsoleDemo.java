package dev.capstile.app.demo;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.TempFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A gateway on a scratch ledger that holds a made-up day, for a look at the console. */
public final class ConsoleDemo {
  /** The gate's own stop, and removing a few files, take far less. */
  private static final Duration CLEAN_UP = Duration.ofMinutes(1);

  /** What runs the gateway. */
  public interface GatewayRunner {
    /** Serves this configuration until the process is told to end. */
    void serve(Path file) throws InterruptedException;
  }

  private ConsoleDemo() {}

  /** Hands the configuration to the server, and removes everything once that returns. */
  public static void play(Path temporary, GatewayRunner server)
      throws IOException, InterruptedException {
    var removed = new CompletableFuture<Boolean>();
    // Ctrl-C is the way out, and the process would otherwise end before the folder is gone.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    removed
                        .completeOnTimeout(false, CLEAN_UP.toSeconds(), TimeUnit.SECONDS)
                        .join()));
    try (var scratch = new TempFolder(temporary);
        InputStream policy =
            requireNonNull(ConsoleDemo.class.getResourceAsStream("capstile.yaml"))) {
      Path file = scratch.folder().resolve("capstile.yaml");
      Files.copy(policy, file);
      try (var day = new SampleTraffic(file)) {
        day.play();
        server.serve(file);
      }
    } finally {
      removed.complete(true);
    }
  }
}

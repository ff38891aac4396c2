package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.service.token.OperatorCredentials;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile serve}: the HTTP door. */
@Command(
    name = "serve",
    description = {
      "Serve the tools over HTTP to callers with a token, and the console to operators.",
      "Edits to the policy apply at once. On SIGTERM it answers the calls in flight, and ends."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile serve --listen 127.0.0.1:7420")
final class ServeCommand extends Subcommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description =
          "Where to listen (default: as configured, or 127.0.0.1:7420). Port 0 picks a free one.")
  @Nullable String listen;

  @Option(
      names = "--link",
      description =
          "Print a one-time link to the console, even into a log, and even if operators have keys.")
  boolean link;

  @Override
  public Integer call() throws InterruptedException {
    serve(config.path());
    return ExitCode.OK;
  }

  /** Serves this configuration until the process is told to end. */
  void serve(Path file) throws InterruptedException {
    ListenAddress address =
        listen == null ? null : UsageError.parse("--listen", listen, ListenAddress::parse);
    try (RunningGate running = RunningGate.start(Installation.load(file))) {
      HttpDoor door = running.serve(address);
      running.watch();
      if (door.isExposed()) {
        terminal.error(
            "warning: listening beyond loopback without TLS, so tokens and calls can be read on"
                + " the way; set 'tls' under 'serve', or put a proxy that has TLS in front");
      }
      terminal.note("listening on " + door.url());
      showWayIn(running, door);
      running.awaitEnd();
    } catch (IOException e) {
      throw new UsageError(String.valueOf(e.getMessage()));
    }
  }

  /** Unasked, a link goes only to a terminal: whoever reads a log must not become an operator. */
  private void showWayIn(RunningGate running, HttpDoor door) {
    boolean first = !running.http().hasOperatorKey();
    if (link || (first && terminal.isWatched())) {
      terminal.println(
          "console, for one sign-in within %d minutes: %s"
              .formatted(
                  OperatorCredentials.LINK_TTL.toMinutes(),
                  running.http().signInLink(door, LocalUser.operator(running.operations()))));
      terminal.flush();
    } else if (first) {
      terminal.note(
          "the console has no operator yet: run 'capstile operator create NAME', or serve with --link");
    }
  }
}

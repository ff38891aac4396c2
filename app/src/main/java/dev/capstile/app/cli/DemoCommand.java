package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.demo.ConsoleDemo;
import dev.capstile.app.demo.Demo;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code capstile demo}. */
@Command(
    name = "demo",
    description = {
      "Take a tour that needs no set-up.",
      "It runs the real gate and ledger in a scratch folder, which it removes afterwards, and reads"
          + " no configuration."
    })
final class DemoCommand extends Subcommand {
  @Option(
      names = "--serve",
      description = "Instead, open the console on a made-up day of calls, until Ctrl-C.")
  boolean serve;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    if (serve) {
      terminal.note(
          "Making up a day of calls: one fails on purpose, and one waits for you. Ctrl-C ends it.");
      var server = new ServeCommand();
      server.useTerminal(terminal);
      server.listen = "0";
      server.link = true;
      ConsoleDemo.play(temporary, server::serve);
    } else {
      Demo.play(terminal, temporary);
    }
    return ExitCode.OK;
  }
}

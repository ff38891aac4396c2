package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.ObserveNotice;
import dev.capstile.app.cli.common.OutputFailure;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.hook.HookCommand;
import dev.capstile.app.cli.run.RunCommand;
import dev.capstile.internal.operations.NotPermitted;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.store.StoreException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;

/** Parses the arguments, runs the command, and turns whatever goes wrong into one line. */
public final class Cli {
  private final Terminal terminal;

  private Cli(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs one command and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    var cli = new Cli(terminal);
    try {
      int code =
          HookCommand.asInstalled(terminal, args)
              .map(HookCommand::call)
              .or(() -> RunCommand.asUsuallyTyped(terminal, args).map(cli::call))
              .orElseGet(() -> cli.execute(args));
      terminal.flush();
      return code;
    } catch (OutputFailure e) {
      return cli.failed(e);
    }
  }

  /** The parser that knows every command. */
  public static CommandLine parser(Terminal terminal) {
    return CommandGroups.addTo(new CommandLine(new RootCommand(), new CommandFactory(terminal)));
  }

  private int call(Callable<Integer> command) {
    try {
      return command.call();
    } catch (Exception e) {
      return failed(e);
    }
  }

  private int execute(String... args) {
    var help = new StringWriter();
    CommandLine parser = parserFor(args);
    keepOrderOfOptions(parser);
    // What follows a program is its own, also with no "--", as in "run --agent a claude --print".
    Stream.of("run", "acp")
        .flatMap(name -> Stream.ofNullable(parser.getSubcommands().get(name)))
        .forEach(command -> command.setStopAtPositional(true));
    int code =
        parser
            // An argument may be an agent's text, and "@name" in it must not read a file.
            .setExpandAtFiles(false)
            // No shell expands a ~ in --config=~/x, or in the settings of a client.
            .registerConverter(Path.class, text -> Path.of(PathResolver.expandHome(text)))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
            .setUsageHelpLongOptionsMaxWidth(24)
            .setOut(new PrintWriter(help))
            .setExecutionStrategy(
                parsed -> {
                  ObserveNotice.before(parsed, terminal);
                  return new CommandLine.RunLast().execute(parsed);
                })
            .setParameterExceptionHandler((e, _) -> misused(e))
            .setExecutionExceptionHandler((e, _, _) -> failed(e))
            .execute(args);
    terminal.printText(help.toString());
    return code;
  }

  /** Picocli would study every command before it reads a word, which is much of a start's time. */
  private CommandLine parserFor(String... args) {
    var factory = new CommandFactory(terminal);
    for (Class<?> command : RootCommand.class.getAnnotation(Command.class).subcommands()) {
      if (args.length > 0 && args[0].equals(command.getAnnotation(Command.class).name())) {
        return new CommandLine(new RootOptions(), factory).addSubcommand(command);
      }
    }
    return parser(terminal);
  }

  /** Help lists options as they are declared, which puts the ones that matter first. */
  private static void keepOrderOfOptions(CommandLine command) {
    command.getCommandSpec().usageMessage().sortOptions(false);
    command.getSubcommands().values().forEach(Cli::keepOrderOfOptions);
  }

  private int misused(ParameterException e) {
    terminal.error(UsageMessage.of(e));
    return ExitCode.USAGE;
  }

  private int failed(Exception e) {
    if (e instanceof OutputFailure output && output.isClosedPipe()) {
      return ExitCode.CLOSED_PIPE;
    }
    if (e instanceof NotPermitted) {
      terminal.error(String.valueOf(e.getMessage()));
      return ExitCode.BLOCKED;
    }
    if (e instanceof UsageError
        || e instanceof InvalidConfiguration
        || e instanceof StoreException) {
      terminal.error(String.valueOf(e.getMessage()));
      return ExitCode.USAGE;
    }
    if (e instanceof OutputFailure
        || e instanceof IOException
        || e instanceof UncheckedIOException) {
      terminal.error(String.valueOf(e.getMessage()));
      return ExitCode.ERROR;
    }
    // Anything else is a bug in Capstile, and its report needs the trace.
    var trace = new StringWriter();
    e.printStackTrace(new PrintWriter(trace));
    terminal.error("internal error; please report it with these lines");
    trace.toString().replace("\t", "  ").lines().forEach(terminal::note);
    return ExitCode.ERROR;
  }
}

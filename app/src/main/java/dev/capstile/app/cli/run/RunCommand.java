package dev.capstile.app.cli.run;

import dev.capstile.app.cli.common.AgentVariables;
import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.IdentityOptions;
import dev.capstile.app.cli.common.ObserveNotice;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.TempFolder;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.client.ClientRun;
import dev.capstile.app.client.GateCommand;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.app.wiring.Sandboxes;
import dev.capstile.gateway.process.Executables;
import dev.capstile.gateway.sandbox.DiskTree;
import dev.capstile.gateway.sandbox.PlanReport;
import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxSpec;
import dev.capstile.gateway.sandbox.SandboxUnavailable;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code capstile run}. */
@Command(
    name = "run",
    description = {
      "Run a program in a sandbox that holds it, and all that it starts, to an agent's rules.",
      "It sees only the files that the rules allow, and reaches the network only through the gate."
          + " Claude Code, Codex and Gemini CLI also get the gate's hooks and MCP tools. The exit"
          + " code is the program's."
    },
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {"  capstile run --agent coder -- claude", "  capstile run --agent coder --print"})
public final class RunCommand extends Subcommand {
  /** What a shell exits with when it finds no such program. */
  private static final int NOT_FOUND = 127;

  @Mixin IdentityOptions identity = new IdentityOptions();
  @Mixin TaskOptions task = new TaskOptions();
  @Mixin AgentVariables variables = new AgentVariables();

  @Option(
      names = "--print",
      description =
          "Show what the program would see, and what the kernel cannot hold. Runs nothing.")
  boolean print;

  @Option(
      names = "--no-sandbox",
      description = "Start the program with no sandbox, so that only hooks hold it to the rules.")
  boolean noSandbox;

  @Parameters(paramLabel = "COMMAND", description = "The program and its arguments.")
  List<String> command = new ArrayList<>();

  private final Path folder = Path.of("").toAbsolutePath();

  /**
   * Reads {@code run --agent AGENT [-c FILE] -- COMMAND…}; empty for any other arguments. Loading
   * picocli would take a fifth of the start's time.
   */
  public static Optional<Callable<Integer>> asUsuallyTyped(Terminal terminal, String... args) {
    int end = List.of(args).indexOf("--");
    boolean withFile = end == 5 && args[3].equals("-c") && isPlain(args[4]);
    if ((end != 3 && !withFile)
        || !args[0].equals("run")
        || !args[1].equals("--agent")
        || !isPlain(args[2])) {
      return Optional.empty();
    }
    var run = new RunCommand();
    run.useTerminal(terminal);
    run.identity = IdentityOptions.of(args[2]);
    run.command = List.of(args).subList(end + 1, args.length);
    if (withFile) {
      run.config = ConfigOption.of(Path.of(args[4]));
    }
    return Optional.of(
        () -> {
          ObserveNotice.about(run.config, terminal);
          return run.call();
        });
  }

  private static boolean isPlain(String value) {
    return !value.isEmpty() && !value.startsWith("-") && !value.startsWith("~");
  }

  @Override
  public Integer call() throws IOException {
    if (command.isEmpty() && !print) {
      throw new UsageError("name the program, as in: capstile run --agent coder -- claude");
    }
    if (print && noSandbox) {
      throw new UsageError("--print shows a sandbox, so it cannot go with --no-sandbox");
    }
    String name = command.isEmpty() ? "/bin/sh" : command.getFirst();
    Optional<Path> program = Executables.find(name, System.getenv().getOrDefault("PATH", ""));
    if (program.isEmpty()) {
      terminal.error("'" + name + "' is not an executable file, or is not on the PATH");
      return NOT_FOUND;
    }
    try {
      return noSandbox ? runUnconfined() : inSandbox(program.get());
    } catch (SandboxUnavailable e) {
      throw new UsageError(e.getMessage() + ". To run with no sandbox, add --no-sandbox");
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, false);
    }
  }

  private int inSandbox(Path program) throws IOException, Refusal {
    DiskTree tree = DiskTree.readingAhead(folder);
    Installation installation = config.load();
    Identity agent = identity.identity(installation.agentIds()).in(folder);
    List<String> resolved =
        Stream.concat(Stream.of(program.toString()), command.stream().skip(1)).toList();
    Optional<RunSpec> terms = task.terms(installation);
    Optional<ClientRun> client = ClientRun.of(command, folder, terminal::variable);
    try (RunningGate running = RunningGate.startForOneClient(installation)) {
      LiveGate gate = running.gate();
      Sandboxes sandboxes = running.sandboxes();
      if (print) {
        Identity caller = TaskOptions.rehearse(gate, agent, terms);
        SandboxSpec spec = sandboxes.spec(gate, caller, folder, resolved, client.isPresent());
        PlanReport.lines(spec, gate.rulesOf(caller, _ -> true), tree).forEach(terminal::println);
        client.ifPresent(known -> terminal.printText("\n" + known.describe(sandboxes.ownFolder())));
        return ExitCode.OK;
      }
      var _ = sandboxes.bubblewrap();
      Identity caller = TaskOptions.start(gate, agent, terms);
      SandboxSpec spec = sandboxes.spec(gate, caller, folder, resolved, client.isPresent());
      Map<String, String> env = variables.given(installation, terminal);
      var resident = new ResidentGate(running, caller, client.map(ClientRun::client).orElse(null));
      try (Foreground foreground = new Foreground();
          Sandbox sandbox = sandboxes.open(gate, caller, spec, tree, terminal::error)) {
        resident.serveIn(sandbox, folder);
        List<String> words = new ArrayList<>(command);
        if (client.isPresent()) {
          client.get().setUpIn(sandbox, sandboxes.ownFolder(), ResidentGate.PROGRAM, words, env);
        }
        words.set(0, program.toString());
        sandbox.prepare(words, env, foreground.start());
        running.watch();
        resident.warmUp();
        return foreground.run(sandbox.command(), sandbox.environment(), sandbox.processes());
      } finally {
        resident.refusals().forEach(terminal::error);
      }
    }
  }

  private int runUnconfined() throws IOException {
    Installation installation = config.load();
    String agent = identity.identity(installation.agentIds()).agentId();
    Map<String, String> env = variables.given(installation, terminal);
    List<String> words = new ArrayList<>(command);
    Optional<ClientRun> client = ClientRun.of(command, folder, terminal::variable);
    terminal.error(
        client.isPresent()
            ? "there is no sandbox: hooks hold the agent's own tools, and nothing holds what those start"
            : "there is no sandbox, and nothing holds this program to the rules");
    try (var settings = new TempFolder(Path.of(System.getProperty("java.io.tmpdir")));
        var foreground = new Foreground()) {
      if (client.isPresent()) {
        List<String> flags =
            Stream.concat(identity.words().stream(), task.words().stream()).toList();
        var gate = new GateCommand(config.path().toRealPath(), agent, flags);
        client.get().setUpWithoutSandbox(settings.folder(), gate, words, env);
      }
      return foreground.run(words, env, null);
    }
  }
}

package dev.capstile.app.cli.hook;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.CallerOptions;
import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.GateCommand;
import dev.capstile.app.wiring.Installation;
import dev.capstile.gateway.door.hook.HookAnswer;
import dev.capstile.gateway.door.hook.HookDoor;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.open.Stores;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile hook}: the hook door on standard input, for one event. */
@Command(
    name = "hook",
    description = {
      "Answer one event of a coding agent's hooks, which comes on standard input.",
      "'capstile connect' makes the client run this. A call that passes prints nothing. A refusal,"
          + " and any failure, exits 2 with the reason on standard error."
    })
public final class HookCommand extends Subcommand {
  @Option(
      names = "--client",
      required = true,
      paramLabel = "CLIENT",
      description = "claude-code, codex or gemini.")
  String client = "";

  @Option(
      names = "--agent",
      required = true,
      paramLabel = "AGENT",
      description = "The agent whose capabilities apply.")
  String agent = "";

  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "What {call.cwd} stands for (default: the folder that the client names).")
  @Nullable Path project;

  @Option(
      names = "--skip-prompts",
      description = "Let a call that the policy allows skip Claude Code's own prompt.")
  boolean skipPrompts;

  @Mixin CallerOptions caller = new CallerOptions();
  @Mixin TaskOptions task = new TaskOptions();

  /**
   * Reads the arguments as {@code connect} usually writes them; empty for any others. Picocli's
   * classes are too old for the JVM's cache, and loading them would take a fifth of a hook's time.
   */
  public static Optional<HookCommand> asInstalled(Terminal terminal, String... args) {
    if (args.length == 0 || !args[0].equals("hook")) {
      return Optional.empty();
    }
    var command = new HookCommand();
    command.useTerminal(terminal);
    List<String> words = new ArrayList<>(List.of(args).subList(1, args.length));
    command.skipPrompts = words.remove("--skip-prompts");
    for (int i = 0; i < words.size(); i += 2) {
      String value = i + 1 < words.size() ? words.get(i + 1) : "";
      if (value.isEmpty() || value.startsWith("-") || value.startsWith("~")) {
        return Optional.empty();
      }
      switch (words.get(i)) {
        case "--client" -> command.client = value;
        case "--agent" -> command.agent = value;
        case "--project" -> command.project = Path.of(value);
        case "-c" -> command.config = ConfigOption.of(Path.of(value));
        default -> {
          return Optional.empty();
        }
      }
    }
    return Optional.of(command).filter(it -> !it.client.isEmpty() && !it.agent.isEmpty());
  }

  @Override
  public Integer call() {
    HookAnswer answer;
    boolean onlyAPrompt = false;
    try {
      byte[] input = terminal.in().readNBytes(Json.MAX_BYTES + 1);
      HookEvent event = HookEvent.read(ClientOptions.named(client), input);
      onlyAPrompt = event.kind() == HookEvent.Kind.PROMPT;
      answer = event.needsGate() ? answer(event) : HookAnswer.PASS;
    } catch (Refusal | UsageError | InvalidConfiguration | StoreException | IOException e) {
      answer = HookAnswer.failure(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      answer = HookAnswer.internalError(e);
    }
    // A prompt that is not recorded only makes more calls ask, so it never keeps a person from
    // typing.
    answer = onlyAPrompt ? HookAnswer.PASS : answer;
    terminal.printText(answer.out());
    answer.err().lines().forEach(terminal::note);
    return answer.exitCode();
  }

  private HookAnswer answer(HookEvent event) {
    ClientFiles files = ClientOptions.files(terminal, client, project(event));
    // The hook's own folder follows the agent, who could put another capstile.yaml there.
    Path file = ClientOptions.absolute(config.pathOrDefaultIn(files.project()));
    Installation installation = Installation.load(file);
    UsageError.ifUnknownAgent(agent, installation.agentIds());
    List<Path> guarded =
        Stream.concat(files.controllingHooks().stream(), GateCommand.programFiles().stream())
            .toList();
    List<String> flags = Stream.concat(caller.words().stream(), task.words().stream()).toList();
    StoreLocation ledger = installation.file().store();
    // Compiling the policy and opening the ledger are the slow steps, so they run side by side.
    var compiling = new FutureTask<>(() -> installation.settingsForHooks(guarded));
    Thread.ofPlatform().daemon().start(compiling);
    try (Store store = Stores.open(ledger)) {
      ConfigSnapshot settings = resultOf(compiling);
      var gate = new LiveGate(store, store.clock(), settings);
      var host =
          new HookHost(
              gate,
              new OperatorActions(store, settings::writes),
              installation.file(),
              files,
              new GateCommand(file, agent, flags),
              caller.identity(agent),
              task.terms(settings::policy).orElse(null),
              skipPrompts);
      return new HookDoor(gate, host).answer(event);
    }
  }

  private static <T> T resultOf(FutureTask<T> task) {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Only Gemini CLI's {@code cwd} stays at the project. The others' goes where the agent does. */
  private Path project(HookEvent event) {
    Optional<Path> named =
        switch (event.client()) {
          case CLAUDE_CODE ->
              Optional.ofNullable(terminal.variable("CLAUDE_PROJECT_DIR")).map(Path::of);
          case GEMINI -> event.folder();
          case CODEX -> Optional.empty();
        };
    Path here = Path.of("").toAbsolutePath();
    Path besideConfig = requireNonNull(ClientOptions.absolute(config.path()).getParent());
    boolean inside =
        here.startsWith(besideConfig)
            || event.folder().filter(folder -> folder.startsWith(besideConfig)).isPresent();
    return project != null ? project : named.orElse(inside ? besideConfig : here);
  }
}

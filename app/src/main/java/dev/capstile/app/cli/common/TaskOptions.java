package dev.capstile.app.cli.common;

import dev.capstile.app.wiring.Installation;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.policy.Preflight;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --task} and {@code --param}: the task to which a command holds its agent. */
public final class TaskOptions {
  /** The run ends with the process; the gate cuts this to the longest that a run may last. */
  private static final Duration UNTIL_EXIT = ChronoUnit.FOREVER.getDuration();

  @Option(
      names = "--task",
      paramLabel = "TASK",
      description = "Hold the agent to this task of the configuration.")
  @Nullable String task;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A parameter of the task, taken literally. Repeat it for each.")
  List<String> params = new ArrayList<>();

  /** The run that the task describes; empty if no task is named. */
  public Optional<RunSpec> terms(Installation installation) {
    return terms(() -> installation.validated().policy());
  }

  /** As above, from a policy that is read only if a task is named. */
  public Optional<RunSpec> terms(Supplier<Policy> policy) {
    if (task == null) {
      if (!params.isEmpty()) {
        throw new UsageError("--param needs --task");
      }
      return Optional.empty();
    }
    String name = task;
    return Optional.of(UsageError.ifInvalid(() -> RunSpec.ofTask(policy.get(), name, values())));
  }

  /** These flags as words, to hand on to another command. */
  public List<String> words() {
    return Stream.concat(
            Stream.ofNullable(task).flatMap(name -> Stream.of("--task", name)),
            params.stream().flatMap(param -> Stream.of("--param", param)))
        .toList();
  }

  /** Starts the run, if there is one, and returns the caller within it. */
  public static Identity start(Gate gate, Identity caller, Optional<RunSpec> runSpec)
      throws Refusal {
    return runSpec.isEmpty()
        ? caller
        : gate.startRun(caller, runSpec.get(), UNTIL_EXIT, (_, _) -> {});
  }

  /** As {@link #start}, and records nothing. */
  public static Identity rehearse(Gate gate, Identity caller, Optional<RunSpec> runSpec)
      throws Refusal {
    return runSpec.isEmpty()
        ? caller
        : rehearse(caller, runSpec.get(), gate.preflight(caller, runSpec.get()));
  }

  /** The caller within the run, if the preflight would let it start. */
  public static Identity rehearse(Identity caller, RunSpec runSpec, Preflight preflight)
      throws Refusal {
    List<String> missing = preflight.missing();
    if (!missing.isEmpty()) {
      String message =
          "%s lacks %s, so the task would not start"
              .formatted(caller.agentId(), String.join(", ", missing));
      throw new Refusal(Reason.NO_CAPABILITY, message, missing);
    }
    return caller.within(new ActiveRun(Ids.next("run"), runSpec, Instant.MAX, null));
  }

  /** Says why a run did not start, and returns the exit code. */
  public static int refused(Refusal refusal, Terminal terminal, boolean json) {
    Outcome.Blocked blocked = refusal.toOutcome("");
    if (blocked.reason() == Reason.INVALID_ARGUMENTS) {
      throw new UsageError(blocked.message());
    }
    if (json) {
      var answer = new LinkedHashMap<>(OutcomeJson.json(blocked));
      answer.remove("callId"); // No call was made.
      terminal.printJson(answer);
    } else {
      terminal.note("blocked (%s): %s".formatted(blocked.reason().code(), blocked.message()));
      if (!blocked.missing().isEmpty()) {
        terminal.note("'capstile preflight' shows the grants that would close the gap.");
      }
    }
    return ExitCode.BLOCKED;
  }

  private Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String param : params) {
      int equals = param.indexOf('=');
      if (equals < 1) {
        throw new UsageError("--param '" + param + "' must be written NAME=VALUE");
      }
      String name = param.substring(0, equals);
      if (values.put(name, param.substring(equals + 1)) != null) {
        throw new UsageError("--param " + name + " is given twice");
      }
    }
    return values;
  }
}

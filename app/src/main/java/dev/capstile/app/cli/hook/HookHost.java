package dev.capstile.app.cli.hook;

import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.GateCommand;
import dev.capstile.app.client.GateServers;
import dev.capstile.app.client.HookStatus;
import dev.capstile.call.Field;
import dev.capstile.gateway.door.hook.HookEnvironment;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.gateway.upstream.profile.ClientProfile;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.service.gate.LiveGate;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the hook door what it needs for one client in one project.
 *
 * @param agent the caller, before a session and a project are bound
 * @param task what each session is held to, if anything
 */
record HookHost(
    LiveGate gate,
    OperatorActions operations,
    ConfigurationFile configuration,
    ClientFiles files,
    GateCommand command,
    Identity agent,
    @Nullable RunSpec task,
    boolean skipsPrompts)
    implements HookEnvironment {
  /** How long a limit {@code per run} keeps its count. A session can be resumed for weeks. */
  private static final Duration RUN_LENGTH = Duration.ofDays(90);

  @Override
  public Identity caller(String session) throws Refusal {
    Identity caller = agent.in(files.project()).bind(Field.SESSION_ID, session);
    if (task == null) {
      return caller;
    }
    TaskOptions.rehearse(caller, task, gate.preflight(caller, task));
    // The session is the run, so each of its events must come to the same id.
    String id = "run_" + JsonHash.SHA_256.of(List.of(agent.agentId(), session)).substring(0, 24);
    return caller.within(new ActiveRun(id, task, Instant.now().plus(RUN_LENGTH), null));
  }

  @Override
  public GatedTool tool(String name, Path folder) {
    return ClientProfile.of(files.client().code()).tool(name, folder);
  }

  @Override
  public boolean isGatedOverMcp(HookEvent event) {
    return new GateServers(files, command).serve(event);
  }

  /** With {@code claude -p} or the SDK, a program answers the prompts or nobody does. */
  @Override
  public boolean personMayAnswer() {
    String key = "approve_in_client";
    YamlNode root = configuration.root();
    return !String.valueOf(files.env().apply("CLAUDE_CODE_ENTRYPOINT")).startsWith("sdk")
        && root.require("agents")
            .require(agent.agentId())
            .find(key)
            .or(() -> root.find(key))
            .map(YamlNode::bool)
            .orElse(true);
  }

  @Override
  public boolean mayAnswer(String approvalId) {
    Operator person = LocalUser.operator(operations);
    return operations
        .approval(approvalId)
        .filter(request -> operations.whyNotAnswer(person, request).isEmpty())
        .isPresent();
  }

  @Override
  public void approve(Approval request) {
    operations.answer(LocalUser.operator(operations), request.id(), true, "answered in the client");
  }

  @Override
  public Optional<String> whyHooksAreOff() {
    return new HookStatus(files, command.config()).fault();
  }
}

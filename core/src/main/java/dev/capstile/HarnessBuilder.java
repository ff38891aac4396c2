package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.audit.Ledger;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.FrameworkMappings;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.pipeline.RunStarter;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.KnownTools;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.WriteSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the agents and tools of a {@link Harness}. Not safe for concurrent use. */
public final class HarnessBuilder {
  private final Store store;
  private final List<AgentSpec> agents = new ArrayList<>();
  private final List<RuleSpec> deny = new ArrayList<>();
  private final List<Tool> tools = new ArrayList<>();
  private @Nullable ConfigurationFile configuration;
  private @Nullable String environment;
  private ApprovalOptions approvalOptions = ApprovalOptions.AS_CONFIGURED;
  private Clock clock;
  private boolean unkeyedHashes;

  HarnessBuilder(Ledger ledger) {
    if (!(ledger instanceof Store opened)) {
      throw new IllegalArgumentException("open the ledger with dev.capstile.ledger.Ledgers");
    }
    this.store = opened;
    this.clock = store.clock();
  }

  /**
   * Loads the policy of a {@code capstile.yaml}, once. Agents declared in code are added to it. The
   * file's {@code servers} and {@code store} are for the gateway and have no effect here.
   *
   * @throws IllegalArgumentException if the file is broken; the message names file, line and cause
   */
  public HarnessBuilder configuration(Path file) {
    configuration = ConfigurationFile.load(file, System::getenv);
    return this;
  }

  /** Adds an agent. */
  public HarnessBuilder agent(Agent agent) {
    agents.add(agent.spec());
    return this;
  }

  /** Adds a tool. */
  public HarnessBuilder tool(Tool tool) {
    tools.add(requireNonNull(tool, "tool"));
    return this;
  }

  /** Denies a capability, written {@code NAME on SCOPE}, to every agent. */
  public HarnessBuilder deny(String capability) {
    return deny(Rule.of(capability));
  }

  /** Adds a deny rule that binds every agent. */
  public HarnessBuilder deny(Rule rule) {
    deny.add(rule.spec(Verdict.DENY));
    return this;
  }

  /** Names the environment that {@link Rule#inEnvironments} refers to, in place of the file's. */
  public HarnessBuilder environment(String environment) {
    this.environment = requireNonNull(environment, "environment");
    return this;
  }

  /**
   * Hands each new request for approval to {@code listener}, on the calling thread. If it answers
   * before it returns, the call goes on at once. If not, the call is pending, and a retry collects
   * the answer.
   */
  public HarnessBuilder onApprovalRequest(Consumer<ApprovalRequest> listener) {
    requireNonNull(listener, "listener");
    var operations =
        new OperatorActions(
            store, () -> configuration == null ? WriteSettings.DEFAULT : configuration.writes());
    approvalOptions =
        new ApprovalOptions(
            null,
            (approval, isNew, willWait) -> {
              if (isNew) {
                listener.accept(new ApprovalRequest(operations, approval));
              }
            });
    return this;
  }

  /**
   * Makes the audit's {@code argsHash} a plain SHA-256, which anyone can recompute. A short secret
   * among the arguments, such as a PIN, can then be found from it.
   */
  public HarnessBuilder unsafeUnkeyedHashes() {
    unkeyedHashes = true;
    return this;
  }

  /** Sets the clock by which rules expire, in place of the ledger's. */
  public HarnessBuilder clock(Clock clock) {
    this.clock = requireNonNull(clock, "clock");
    return this;
  }

  /**
   * Makes the harness. Relative {@code file:} scopes and arguments start at the configuration's
   * folder, or else at the working folder.
   *
   * @throws IllegalArgumentException if a rule or need is malformed, a deny or ask was meant for a
   *     tool that it cannot match, or a name is used twice
   */
  public Harness build() {
    PolicySpec policy = policy();
    List<Path> ownFiles = new ArrayList<>(store.files());
    if (configuration != null) {
      ownFiles.addAll(configuration.ownFiles());
    }
    List<GatedTool> gated = tools.stream().map(tool -> tool.gated(policy.base())).toList();
    ConfigSnapshot declared =
        ConfigSnapshot.of(checked(policy, gated), configuration)
            .withTools(ToolSource.of(gated))
            .withOwnFiles(ownFiles);
    ConfigSnapshot config = unkeyedHashes ? declared.withUnkeyedHashes() : declared;
    var grants = new LiveGrants(store.grants(), clock);
    Supplier<ConfigSnapshot> current = () -> config.withPolicy(grants.addTo(config.policy()));
    return new Harness(
        new Pipeline(store, clock, current),
        current,
        clock,
        new RunStarter(store, clock),
        approvalOptions,
        configuration == null ? FrameworkMappings.none() : configuration.frameworkMappings());
  }

  private Policy checked(PolicySpec spec, List<GatedTool> gated) {
    Map<String, List<NeedShape>> needs = new HashMap<>();
    if (configuration != null) {
      needs.putAll(configuration.frameworkMappings().needsByTool());
    }
    gated.forEach(tool -> needs.put(tool.name(), tool.mapping().shapes()));
    Policy policy = Policy.compile(spec);
    KnownTools.ofProgram(List.of(KnownTools.Server.java(needs))).check(policy);
    return policy;
  }

  private PolicySpec policy() {
    PolicySpec loaded =
        configuration == null
            ? new PolicySpec(null, Path.of("").toAbsolutePath(), List.of(), Map.of(), List.of())
            : configuration.policy();
    return new PolicySpec(
        environment == null ? loaded.environment() : environment,
        loaded.base(),
        Lists.concat(loaded.deny(), deny),
        loaded.roles(),
        Lists.concat(loaded.agents(), agents),
        loaded.tasks());
  }
}

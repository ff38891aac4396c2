package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.audit.Ledger;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.GatedMethods;
import dev.capstile.internal.adapter.JavaDoor;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.approvals.PendingMessage;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.reload.FileStamp;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.writes.WriteSettings;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the agents and tools of a {@link Harness}. Not safe for concurrent use. */
public final class HarnessBuilder {
  private record Followed(Path file, FileStamp seen) {}

  private final Store store;
  private final List<AgentSpec> agents = new ArrayList<>();
  private final List<RuleSpec> deny = new ArrayList<>();
  private final List<Tool> tools = new ArrayList<>();
  private final List<Predicate<Exception>> noEffect = new ArrayList<>();
  private @Nullable ConfigurationFile configuration;
  private @Nullable Followed followed;
  private List<Path> resourceFiles = List.of();
  private @Nullable PendingMessage pendingMessage;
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
   * Loads the policy of a {@code capstile.yaml}, and follows its edits until the ledger is closed.
   * A broken edit is logged and ignored. Agents declared in code are added to the file's. Its
   * {@code servers} and {@code store} have no effect here.
   *
   * @throws IllegalArgumentException if the file is broken; the message names file, line and cause
   */
  public HarnessBuilder configuration(Path file) {
    // Before the read, so that an edit which comes between the two is noticed later.
    var before = new Followed(file, FileStamp.of(file));
    configuration = ConfigurationFile.load(file, System::getenv);
    followed = before;
    return this;
  }

  /**
   * Loads the policy of a resource on the class path, once. Its relative paths start at the working
   * folder.
   *
   * @throws IllegalArgumentException if it is broken; the message names file, line and cause
   */
  public HarnessBuilder configurationResource(URL resource) {
    configuration = ConfigurationFile.load(resource, System::getenv);
    followed = null;
    resourceFiles =
        resource.getProtocol().equals("file")
            ? List.of(Path.of(URI.create(resource.toString().replace(" ", "%20"))))
            : List.of();
    return this;
  }

  /**
   * Counts a tool's exception as a {@link NoEffectException} if this test, or one given before,
   * accepts it. The write then fails and is not unknown, so accept only what is thrown before any
   * effect. The agent learns only the exception's type.
   */
  public HarnessBuilder noEffectWhen(Predicate<Exception> test) {
    noEffect.add(requireNonNull(test, "test"));
    return this;
  }

  /**
   * Sets what a pending call tells the model, in place of the file's {@code approvals.message}.
   *
   * @param message may hold {@code {tool}} and {@code {approvalId}}
   * @throws IllegalArgumentException if it is blank, or holds another placeholder
   */
  public HarnessBuilder pendingMessage(String message) {
    pendingMessage = new PendingMessage(message);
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
                listener.accept(new ApprovalRequest(operations, approval, OperatorRole.ADMIN));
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
    var program =
        new ProgramSettings(
            List.copyOf(agents),
            List.copyOf(deny),
            List.copyOf(tools),
            environment,
            pendingMessage,
            unkeyedHashes,
            List.copyOf(noEffect),
            Lists.concat(store.files(), resourceFiles));
    var methods = new GatedMethods();
    Function<@Nullable ConfigurationFile, ConfigSnapshot> checked =
        file -> {
          ConfigSnapshot snapshot = program.with(file);
          methods.check(snapshot);
          return snapshot;
        };
    var config =
        new HarnessConfig(checked.apply(configuration), new LiveGrants(store.grants(), clock));
    if (followed != null) {
      config.follow(
          followed.file(), followed.seen(), requireNonNull(configuration), checked, store);
    }
    var door = new JavaDoor(store, clock, config, approvalOptions);
    return new Harness(
        new FrameworkTools(door, config, clock, methods, program::hadNoEffect), config, clock);
  }
}

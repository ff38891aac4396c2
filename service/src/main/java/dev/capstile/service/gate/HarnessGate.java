package dev.capstile.service.gate;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.pipeline.CallLookup;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.pipeline.RunStarter;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.policy.Preflight;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers a door from a harness and its ledger. */
sealed class HarnessGate implements Gate permits LiveGate {
  private static final System.Logger LOG = System.getLogger(HarnessGate.class.getName());

  final LiveConfig live;
  final InFlight inFlight;
  final Pipeline pipeline;
  final Clock clock;
  private final Store store;
  private final RunStarter runs;
  private final UnaryOperator<ToolSource> tools;

  HarnessGate(
      Store store,
      Clock clock,
      Pipeline pipeline,
      LiveConfig live,
      InFlight inFlight,
      UnaryOperator<ToolSource> tools) {
    this.store = store;
    this.clock = clock;
    this.pipeline = pipeline;
    this.runs = new RunStarter(store.journal(), clock);
    this.live = live;
    this.inFlight = inFlight;
    this.tools = tools;
  }

  /** This gate, with its policy and ledger, in front of other tools than the configured ones. */
  public Gate withTools(UnaryOperator<ToolSource> fromConfigured) {
    return new HarnessGate(store, clock, pipeline, live, inFlight, fromConfigured);
  }

  @Override
  public CallResult run(Request request) {
    return inFlight.admit(() -> pipeline.run(withOwnTools(request)), CallResult::of);
  }

  @Override
  public Permission begin(Request request, Duration deadline) {
    return inFlight.admit(
        () -> pipeline.begin(withOwnTools(request), deadline), Permission.Refused::new);
  }

  @Override
  public void finish(String callId, ExternalCalls.Report report) {
    pipeline.finish(callId, report);
  }

  private Request withOwnTools(Request request) {
    return request.withTools(configured -> request.tools().apply(tools.apply(configured)));
  }

  @Override
  public Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal) {
    return pipeline.refuse(door, identity, toolName, refusal);
  }

  @Override
  public void observe(
      Identity identity, Map<String, Object> report, Map<String, @Nullable Object> args) {
    Map<String, Object> detail = new TreeMap<>(report);
    identity.bound().forEach((field, value) -> detail.put(field.jsonName(), value));
    detail.put("argsHash", setup().auditHash(store.hash()).of(args));
    var event =
        new ChainEntry.Event("tool_observed", identity.agentId(), identity.agentId(), detail);
    store
        .journal()
        .post(
            ledger -> ledger.append(event),
            () -> LOG.log(Level.WARNING, "an observed tool call was not recorded"));
  }

  @Override
  public void requireReady() throws Refusal {
    try {
      store.journal().requireWritable();
      // Logins read through other connections, which may come back later than the writer's.
      store.tokens().revocations();
    } catch (StoreException e) {
      throw new Refusal(Reason.STORE_UNAVAILABLE, "the ledger cannot be written or read");
    }
  }

  @Override
  public LookupResult lookUp(Identity identity, String callId) {
    return new CallLookup(store).find(setup(), identity, callId);
  }

  @Override
  public RunSpec task(String name, Map<String, String> params) throws Refusal {
    return RunStarter.task(setup(), name, params);
  }

  @Override
  public Preflight preflight(Identity identity, RunSpec terms) throws Refusal {
    return runs.preflight(setup(), identity, terms);
  }

  @Override
  public Identity startRun(
      Identity identity, RunSpec terms, Duration ttl, BiConsumer<Transaction, Identity> alongside)
      throws Refusal {
    return runs.start(setup(), identity, terms, ttl, alongside);
  }

  @Override
  public List<ListedTool> toolsFor(Identity identity) {
    Predicate<Mapping> usable = usableBy(identity);
    return setup().tools().list().stream()
        .filter(tool -> usable.test(tool.mapping()))
        .map(tool -> new ListedTool(tool.name(), tool.mapping().effect(), tool.definition()))
        .toList();
  }

  /** Tells whether this caller could use a tool with some arguments. Waits for no server. */
  public Predicate<Mapping> usableBy(Identity identity) {
    ConfigSnapshot current = setup();
    Instant now = clock.instant();
    return mapping -> current.couldUse(identity, mapping, now);
  }

  @Override
  public boolean couldAllow(Identity identity, Call call) {
    var request = Request.of(Door.MCP, identity, call);
    return explain(request).verdict() != Verdict.DENY;
  }

  @Override
  public Optional<Map<String, @Nullable Object>> definition(String toolName) {
    try {
      return setup().tools().find(toolName).map(GatedTool::definition);
    } catch (ToolSource.Unreachable down) {
      return Optional.empty();
    }
  }

  @Override
  public Runnable onChange(Runnable listener) {
    return live.onChange(listener);
  }

  /** Says why a call would pass or not. Runs and records nothing. */
  public Explanation explain(Request request) {
    return Explanation.of(request, setup(), clock.instant());
  }

  ConfigSnapshot setup() {
    ConfigSnapshot current = live.current();
    return current.withTools(tools.apply(current.tools()));
  }
}

package dev.capstile.service.gate;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.pipeline.CallLookup;
import dev.capstile.internal.pipeline.CallObserver;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.pipeline.RunStarter;
import dev.capstile.internal.pipeline.SessionRecorder;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.store.AuditedCall;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running gate. Doors see it as a {@link Gate}; the program that owns it also changes its
 * configuration and shuts it down.
 */
public final class LiveGate implements Gate {
  private static final System.Logger LOG = System.getLogger(LiveGate.class.getName());

  private final Store store;
  private final Clock clock;
  private final LiveConfig config;
  private final Pipeline pipeline;
  private final InFlight inFlight;
  private final RequestAdapter adapter;

  public LiveGate(Store store, Clock clock, ConfigSnapshot first) {
    this.store = store;
    this.clock = clock;
    this.config = new LiveConfig(store, clock, first);
    this.pipeline = new Pipeline(store, clock, config::current);
    this.inFlight = new InFlight();
    this.adapter = request -> request;
  }

  private LiveGate(LiveGate shared, RequestAdapter adapter) {
    this.store = shared.store;
    this.clock = shared.clock;
    this.config = shared.config;
    this.pipeline = shared.pipeline;
    this.inFlight = shared.inFlight;
    this.adapter = adapter;
  }

  @Override
  public Gate with(RequestAdapter other) {
    return new LiveGate(this, other);
  }

  @Override
  public CallResult run(Request request) {
    return inFlight.admit(() -> pipeline.run(adapter.forCall(request)), CallResult::of);
  }

  @Override
  public Permission begin(Request request, Duration deadline) {
    return inFlight.admit(
        () -> pipeline.begin(adapter.forCall(request), deadline), Permission.Refused::new);
  }

  @Override
  public void finish(String callId, ExternalCalls.Report report) {
    pipeline.finish(callId, report);
  }

  @Override
  public List<AuditedCall> awaitingReport(Identity identity, String sessionId) {
    return store.audit().awaitingReport(identity.agentId(), sessionId);
  }

  @Override
  public Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal) {
    Request request = adapter.forCall(Request.of(door, identity, Call.of(toolName, Map.of())));
    return pipeline.refuse(request.door(), request.identity(), toolName, refusal);
  }

  @Override
  public void recordEvent(
      String type,
      Identity identity,
      Map<String, Object> facts,
      Map<String, @Nullable Object> args) {
    Map<String, Object> detail = new TreeMap<>(facts);
    identity.bound().forEach((field, value) -> detail.put(field.jsonName(), value));
    detail.put("argsHash", config.current().auditHash(store.hash()).of(args));
    var event = new ChainEntry.Event(type, identity.agentId(), identity.agentId(), detail);
    store
        .journal()
        .post(
            ledger -> ledger.append(event),
            () -> LOG.log(Level.WARNING, "the event " + type + " was not recorded"));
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
    return new CallLookup(store).find(config.current(), identity, callId);
  }

  @Override
  public RunSpec task(String name, Map<String, String> params) throws Refusal {
    return RunStarter.task(config.current(), name, params);
  }

  @Override
  public Preflight preflight(Identity identity, RunSpec terms) throws Refusal {
    return new RunStarter(store, clock).preflight(config.current(), identity, terms);
  }

  @Override
  public Identity startRun(
      Identity identity,
      RunSpec terms,
      Duration ttl,
      @Nullable String prompt,
      BiConsumer<Transaction, Identity> alongside)
      throws Refusal {
    return new RunStarter(store, clock)
        .start(config.current(), identity, terms, ttl, prompt, alongside);
  }

  @Override
  public SessionRecorder sessions() {
    return pipeline.sessions();
  }

  @Override
  public List<ListedTool> toolsFor(Identity identity) {
    Request request = listing(identity);
    Predicate<Mapping> usable = usableBy(request.identity());
    Map<String, List<TypedArgument>> known = new HashMap<>();
    Function<String, Stream<TypedArgument>> types =
        capability ->
            known
                .computeIfAbsent(
                    capability, name -> argumentTypes(request.identity(), name).toList())
                .stream();
    return tools(request).list().stream()
        .filter(tool -> usable.test(tool.mapping()))
        .map(
            tool ->
                new ListedTool(tool.name(), tool.mapping().effect(), tool.listedDefinition(types)))
        .toList();
  }

  private Stream<TypedArgument> argumentTypes(Identity caller, String capability) {
    Policy policy = config.current().policy();
    Instant now = clock.instant();
    return Stream.concat(
        policy.argumentTypes(caller.agentId(), capability, now),
        Stream.ofNullable(caller.run()).flatMap(run -> run.argumentTypes(policy, capability, now)));
  }

  /**
   * The rules that bind this caller now, with its grants and its runs, but for those on commands.
   */
  public CallerRules rulesOf(Identity identity) {
    return rulesOf(identity, name -> !name.equals("shell.run"));
  }

  /** As above, for the capabilities with these names. Commands' rules are slow to compile. */
  public CallerRules rulesOf(Identity identity, Predicate<String> names) {
    return CallerRules.of(config.current().policy(), identity, names, clock.instant());
  }

  /** Tells whether this caller could use a tool with some arguments. Waits for no server. */
  public Predicate<Mapping> usableBy(Identity identity) {
    ConfigSnapshot current = config.current();
    Instant now = clock.instant();
    return mapping -> current.couldUse(identity, mapping, now);
  }

  @Override
  public boolean couldAllow(Identity identity, Call call) {
    Request request = adapter.forList(Request.of(Door.MCP, identity, call));
    return explain(request, SessionState.NEW).verdict() != Verdict.DENY;
  }

  @Override
  public Optional<Map<String, @Nullable Object>> definition(String toolName) {
    try {
      return tools(listing(Identity.of(""))).find(toolName).map(GatedTool::listedDefinition);
    } catch (ToolSource.Unreachable down) {
      return Optional.empty();
    }
  }

  @Override
  public Runnable onChange(Runnable listener) {
    return config.onChange(listener);
  }

  @Override
  public Explanation explain(Request request) {
    return explain(request, sessions().stateOf(request));
  }

  /** The same, in a session with this state. */
  public Explanation explain(Request request, SessionState session) {
    return Explanation.of(request, config.current(), session, clock.instant());
  }

  /** The configured tools. */
  public ToolSource tools() {
    return config.current().tools();
  }

  /** From now on, tells this observer of every call that ends. */
  public void addObserver(CallObserver observer) {
    pipeline.addObserver(observer);
  }

  /** Every tool, and which of these agents might call it. */
  public List<ToolAccess> access(List<String> agentIds) {
    ConfigSnapshot current = config.current();
    Instant now = clock.instant();
    return current.tools().list().stream()
        .map(tool -> ToolAccess.of(tool, current.policy(), agentIds, now))
        .toList();
  }

  /**
   * Judges every later call by {@code next}. It applies even if the ledger is failing: an edit that
   * takes a right away must not wait, and each call's entry names its policy anyway.
   */
  public void apply(ConfigSnapshot next) {
    config.apply(next);
  }

  /** Tells the doors if a grant has come or gone. Calls see that by themselves. */
  public void announceGrants() {
    config.announceGrants();
  }

  /** Does the ledger's upkeep if it is due. Calls do so too, so this is for idle times. */
  public void tidy() {
    pipeline.tidy();
  }

  /** Takes no more calls, and tells those that only wait for a person that they are pending. */
  public void stopTakingCalls() {
    inFlight.close();
    pipeline.endWaitsForApproval();
  }

  /** Waits until no call is in flight, and says whether that came about in time. */
  public boolean awaitIdle(Duration patience) {
    return inFlight.awaitNone(patience);
  }

  /** Tells the doors that their callers' lists may have changed. */
  public void toolsChanged() {
    config.announce();
  }

  /** Whom a list is for, and which tools it is made from. */
  private Request listing(Identity identity) {
    return adapter.forList(Request.of(Door.MCP, identity, Call.of("", Map.of())));
  }

  private ToolSource tools(Request request) {
    return request.tools().apply(config.current().tools());
  }
}

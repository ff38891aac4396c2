package dev.capstile.internal.path;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.OneLine;
import dev.capstile.internal.call.Request;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.call.Turn;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.need.Effect;
import dev.capstile.internal.run.Run;
import dev.capstile.internal.store.CallRecord;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call on its way through the gate. Each step leaves here what it found out, so the audit shows
 * as much as was known wherever the call ended. Used by one thread at a time.
 */
public final class Passage {
  private final String callId = Ids.next("call");
  private final long arrivedAt = System.nanoTime();
  private final Request request;
  private final JsonHash ledgerHash;

  private final Map<String, Object> notes = new LinkedHashMap<>();

  /** Apart, so that a long wait for a person does not use up the wait for an equal call. */
  final Stopwatch duplicateWait = new Stopwatch();

  final Stopwatch approvalWait = new Stopwatch();

  private Setup setup;
  private String argsHash;
  private Call call;
  private String spanOf = callId;
  private @Nullable String foundTool;
  private @Nullable Effect effect;
  private @Nullable String retryOf;
  private @Nullable String awaitedApproval;
  private int approvalsRequested;
  private boolean outOfPatience;
  private @Nullable Object preview;
  private @Nullable String limitInTheWay;

  /** A call that has just arrived. */
  public Passage(Request request, Setup setup, JsonHash ledgerHash) {
    this.ledgerHash = ledgerHash;
    this.request = request;
    this.setup = setup;
    this.argsHash = setup.auditHash(ledgerHash).of(request.call().args());
    Call bound = request.call();
    for (var field : request.identity().bound().entrySet()) {
      bound = bound.with(field.getKey(), field.getValue());
    }
    Turn turn = request.identity().turn();
    this.call = turn != null && turn.dryRun() ? bound.withDryRun(true) : bound;
    Credential credential = request.identity().credential();
    if (credential != null) {
      note("tokenId", credential.id());
    }
    Run run = request.identity().run();
    if (run != null) {
      Optional.ofNullable(run.terms().task()).ifPresent(task -> note("task", task));
      note("runs", run.chainJson());
    }
  }

  /** After a wait, the call takes the path anew under the configuration that holds then. */
  public void resume(Setup current) {
    if (!current.equals(setup)) {
      setup = current;
      argsHash = current.auditHash(ledgerHash).of(request.call().args());
    }
  }

  /** The id under which the call is recorded. */
  public String callId() {
    return callId;
  }

  Request request() {
    return request;
  }

  Identity identity() {
    return request.identity();
  }

  Setup setup() {
    return setup;
  }

  /** The caller's tool name and arguments, with the fields that are known so far. */
  Call call() {
    return call;
  }

  Passage asDryRun() {
    var dryRun = new Passage(request, setup, ledgerHash);
    dryRun.call = call.withDryRun(true);
    dryRun.effect = effect;
    dryRun.spanOf = callId;
    dryRun.notes.putAll(notes);
    dryRun.note("previewFor", callId);
    return dryRun;
  }

  /** What the tool said that it would do, if it has been asked since the call last waited. */
  @Nullable Object preview() {
    return preview;
  }

  void preview(@Nullable Object preview) {
    this.preview = preview;
  }

  /** For a dry run, why a limit would block the call; null if none would. */
  @Nullable String limitInTheWay() {
    return limitInTheWay;
  }

  void limitInTheWay(@Nullable String message) {
    limitInTheWay = message;
  }

  /** The id of the request that the call last waited for. */
  @Nullable String awaitedApproval() {
    return awaitedApproval;
  }

  void awaitedApproval(String id) {
    awaitedApproval = id;
  }

  int approvalsRequested() {
    return approvalsRequested;
  }

  void approvalRequested() {
    approvalsRequested++;
  }

  /** Whether the call must wait no longer for a person, however long it was willing to. */
  boolean isOutOfPatience() {
    return outOfPatience || request.exchange().isAbandoned();
  }

  void losePatience() {
    outOfPatience = true;
  }

  /** Hashes with the ledger's own key. */
  JsonHash ledgerHash() {
    return ledgerHash;
  }

  /** The hash of the arguments that no edit of the configuration changes. */
  String comparableArgsHash() {
    return setup.argsHash() == null ? argsHash : ledgerHash.of(request.call().args());
  }

  /**
   * The hashes under which version 0.1.0 may have stored a value: plain, or with the audit's key.
   */
  List<String> formerHashes(@Nullable Object value) {
    return Stream.of(JsonHash.SHA_256, setup.auditHash(JsonHash.SHA_256))
        .distinct()
        .map(hash -> hash.of(value))
        .toList();
  }

  /** Whether the caller chose the idempotency key. A minted one counts as none. */
  boolean hasOwnKey() {
    return !callId.equals(call.get(Field.IDEMPOTENCY_KEY));
  }

  /** The running write that this keyless one was found to repeat. */
  @Nullable String retryOf() {
    return retryOf;
  }

  void retryOf(String firstCallId) {
    retryOf = firstCallId;
  }

  void fill(Field field, Supplier<@Nullable String> value) {
    if (call.get(field) == null) {
      call = call.with(field, value.get());
    }
  }

  /** The call's span, which its preview shares. */
  Traceparent span() {
    return Traceparent.ofCall(spanOf, call.get(Field.TRACE_ID), request.callerSpan());
  }

  /** The tool's name, once the gate has found that it has one. */
  @Nullable String foundTool() {
    return foundTool;
  }

  void foundTool(String name) {
    foundTool = name;
  }

  void effect(Effect effect) {
    this.effect = effect;
  }

  /** Sets a member of the call's audit entry. Null removes what an earlier pass left. */
  void note(String name, @Nullable Object json) {
    notes.compute(name, (key, earlier) -> json);
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - arrivedAt);
  }

  CallRecord toRecord() {
    var fields = new EnumMap<Field, String>(Field.class);
    call.fields().forEach((field, value) -> fields.put(field, OneLine.clip(value)));
    return new CallRecord(
        callId,
        request.door().code(),
        OneLine.clip(identity().agentId()),
        OneLine.clip(call.toolName()),
        effect == null ? null : effect.code(),
        argsHash,
        fields,
        call.dryRun(),
        setup.policy().hash(),
        new LinkedHashMap<>(notes));
  }
}

package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.sessions.SessionKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call that has arrived, with the configuration that it is judged by.
 *
 * @param call the caller's tool name and arguments, with the fields that are known so far
 * @param argsHash for the audit
 * @param ledgerHash hashes with the ledger's own key
 * @param previewFor if this is the dry run that shows an approver another call, that call's id
 * @param hookedSession the session of the client whose hook announced this call, if one did
 */
record ReceivedCall(
    String id,
    long arrivedAt,
    Request request,
    ConfigSnapshot config,
    JsonHash ledgerHash,
    Call call,
    String argsHash,
    WaitState waited,
    @Nullable String previewFor,
    @Nullable String hookedSession) {

  static ReceivedCall of(Request request, ConfigSnapshot config, JsonHash ledgerHash) {
    Call call = request.call();
    for (var field : request.identity().bound().entrySet()) {
      call = call.with(field.getKey(), field.getValue());
    }
    TurnState turn = request.identity().turn();
    return new ReceivedCall(
        Ids.next("call"),
        System.nanoTime(),
        request,
        config,
        ledgerHash,
        turn != null && turn.dryRun() ? call.withDryRun(true) : call,
        config.auditHash(ledgerHash).of(call.args()),
        WaitState.NONE,
        null,
        null);
  }

  /** This call with more of its fields filled in. */
  ReceivedCall with(Call filled) {
    return new ReceivedCall(
        id,
        arrivedAt,
        request,
        config,
        ledgerHash,
        filled,
        argsHash,
        waited,
        previewFor,
        hookedSession);
  }

  /** This call as if it had come with these arguments. */
  ReceivedCall withArguments(Map<String, @Nullable Object> args) {
    if (args.equals(call.args())) {
      return this;
    }
    Call meant = call.withTarget(call.toolName(), args);
    String hash = config.auditHash(ledgerHash).of(meant.args());
    return new ReceivedCall(
        id, arrivedAt, request, config, ledgerHash, meant, hash, waited, previewFor, hookedSession);
  }

  /** This call after a wait, under the configuration that holds by then. */
  ReceivedCall after(WaitState wait, ConfigSnapshot current) {
    String hash = current.equals(config) ? argsHash : current.auditHash(ledgerHash).of(call.args());
    return new ReceivedCall(
        id, arrivedAt, request, current, ledgerHash, call, hash, wait, previewFor, hookedSession);
  }

  /** This call as a dry run with an id of its own, to show an approver what it would do. */
  ReceivedCall asPreview() {
    return new ReceivedCall(
        Ids.next("call"),
        System.nanoTime(),
        request,
        config,
        ledgerHash,
        call.withDryRun(true),
        argsHash,
        WaitState.NONE,
        id,
        hookedSession);
  }

  /** This call as one of the session whose hook announced it. */
  ReceivedCall inSession(String hooked) {
    return new ReceivedCall(
        id, arrivedAt, request, config, ledgerHash, call, argsHash, waited, previewFor, hooked);
  }

  SessionKey sessionKey() {
    return hookedSession == null
        ? request.sessionKey()
        : new SessionKey(List.of(), hookedSession, null);
  }

  Identity identity() {
    return request.identity();
  }

  /** The hash of the arguments that no edit of the configuration changes. */
  String comparableArgsHash() {
    return config.argsHash() == null ? argsHash : ledgerHash.of(call.args());
  }

  /**
   * The hashes under which version 0.1.0 may have stored a value: plain, or with the audit's key.
   */
  List<String> formerHashes(@Nullable Object value) {
    return Stream.of(JsonHash.SHA_256, config.auditHash(JsonHash.SHA_256))
        .distinct()
        .map(hash -> hash.of(value))
        .toList();
  }

  /** Whether the caller chose the idempotency key. One that the gate filled in counts as none. */
  boolean hasOwnKey() {
    return !id.equals(call.get(Field.IDEMPOTENCY_KEY));
  }

  /** The call's span, which its preview shares. */
  Traceparent span() {
    return Traceparent.ofCall(
        requireNonNullElse(previewFor, id), call.get(Field.TRACE_ID), request.callerSpan());
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - arrivedAt);
  }
}

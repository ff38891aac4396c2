package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.gate.SharedPermits;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The calls that wait for a client's input. They are few, and none waits for long. */
final class ParkedCalls {
  /** Time for a person to fill in a form or sign in somewhere. */
  static final Duration LIFE = Duration.ofMinutes(10);

  /**
   * Far more questions than anyone has open. Past it, the oldest was most likely walked away from.
   */
  static final int MAX_OF_A_CALLER = 64;

  /** Each holds a virtual thread and its arguments. */
  private static final int MAX = 1024;

  /**
   * One wait.
   *
   * @param state unguessable, so it needs no signature; all that it is bound to stays here
   * @param waiting is cancelled to end the wait, and also once the wait is over
   */
  record ParkedCall(String state, CallRounds call, Cancellation waiting) {}

  private final Duration life;
  private final Map<String, ParkedCall> oldestFirst = new LinkedHashMap<>();
  private final SharedPermits places = new SharedPermits(MAX);
  private boolean closed;

  ParkedCalls(Duration life) {
    this.life = life;
  }

  /** Empty if there is no room, or the client could not answer. */
  Optional<ParkedCall> enter(CallRounds call) {
    var entry = new ParkedCall(Ids.random(16), call, new Cancellation());
    List<ParkedCall> own;
    Runnable release;
    synchronized (this) {
      if (closed || call.first.session().isGone()) {
        return Optional.empty();
      }
      release = places.take(CallerKey.of(call.first.identity())).orElse(null);
      if (release == null) {
        return Optional.empty();
      }
      own = find(other -> other.call.first.sessionCaller().equals(call.first.sessionCaller()));
      oldestFirst.put(entry.state, entry);
    }
    if (own.size() >= MAX_OF_A_CALLER) {
      own.getFirst().waiting.cancel();
    }
    var over = new CompletableFuture<Boolean>();
    entry.waiting.whenCancelled(() -> over.complete(true));
    var _ =
        over.completeOnTimeout(false, life.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(release)
            .thenRun(() -> leave(entry));
    return Optional.of(entry);
  }

  /** The call that a request continues. A state works once, and a wrong try does not use it up. */
  synchronized CallRounds take(McpRequest continuation) throws Refusal {
    JsonNode params = continuation.params();
    if (params.has(StatelessEra.INPUT_RESPONSES)
        && !params.get(StatelessEra.INPUT_RESPONSES).isObject()) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, "inputResponses must be an object");
    }
    ParkedCall entry = oldestFirst.get(params.path(StatelessEra.REQUEST_STATE).stringValue(""));
    if (entry == null || !continuation.repeats(entry.call.first)) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS,
          "this requestState has expired, was used, or belongs to another call; make the call anew");
    }
    oldestFirst.remove(entry.state);
    return entry.call;
  }

  /**
   * Ends the parked call whose state a request brings, and the parked writes that it starts over.
   * The gate would have it wait for those, whose answers are not coming.
   */
  void supersede(McpRequest fresh, BooleanSupplier isRead) {
    String state = fresh.params().path(StatelessEra.REQUEST_STATE).stringValue("");
    for (ParkedCall entry : find(other -> fresh.repeats(other.call.first))) {
      boolean sameSession =
          Objects.equals(
              fresh.hints().get(Field.SESSION_ID), entry.call.first.hints().get(Field.SESSION_ID));
      if (entry.state.equals(state) || (sameSession && !isRead.getAsBoolean())) {
        entry.waiting.cancel();
        entry.call.awaitEnd();
      }
    }
  }

  /** Ends the waits for clients that have gone. */
  void endOrphans() {
    find(entry -> entry.call.first.session().isGone()).forEach(entry -> entry.waiting.cancel());
  }

  /** Ends every wait, and allows no other. */
  void close() {
    synchronized (this) {
      closed = true;
    }
    find(_ -> true).forEach(entry -> entry.waiting.cancel());
  }

  private void leave(ParkedCall entry) {
    synchronized (this) {
      oldestFirst.remove(entry.state);
    }
    entry.waiting.cancel();
  }

  private synchronized List<ParkedCall> find(Predicate<ParkedCall> test) {
    return oldestFirst.values().stream().filter(test).toList();
  }
}

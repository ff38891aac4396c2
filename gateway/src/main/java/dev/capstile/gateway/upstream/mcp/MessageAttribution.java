package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.setting.Timeouts;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Says whose call a server's message is about, where that is certain. Safe for concurrent use. */
final class MessageAttribution {
  private final Map<Long, SentRound> byToken = new LinkedHashMap<>();

  /** A server may work on after a cancellation, and never say when it has finished. */
  private final Map<UpstreamRequest.Caller, Instant> givenUp = new HashMap<>();

  private UpstreamRequest.@Nullable Caller firstCaller;
  private boolean shared;
  private long lastToken;

  /** Makes a request with a progress token of its own. No message about it can come too early. */
  synchronized SentRound start(UpstreamRequest forwarded, Function<Long, OutgoingRequest> send) {
    long token = ++lastToken;
    var round = new SentRound(forwarded, send.apply(token));
    byToken.put(token, round);
    firstCaller = requireNonNullElse(firstCaller, forwarded.caller());
    shared |= !firstCaller.equals(forwarded.caller());
    var _ = round.request().answer().thenAccept(answer -> end(token, forwarded, answer));
    return round;
  }

  synchronized List<SentRound> all() {
    return List.copyOf(byToken.values());
  }

  /** The request that has this progress token, if any. */
  synchronized List<SentRound> ofToken(JsonNode token) {
    SentRound round = token.canConvertToLong() ? byToken.get(token.longValue()) : null;
    return round == null ? List.of() : List.of(round);
  }

  /** The request that has this id, if any. */
  List<SentRound> ofRequest(long id) {
    return all().stream().filter(round -> round.request().id() == id).toList();
  }

  /**
   * A server asks only for the sake of a call. So the calls in flight, if all are one session's.
   */
  synchronized List<SentRound> ofQuestion() {
    List<SentRound> all = all();
    forgetOld();
    boolean certain =
        all.stream().map(round -> round.forwarded().session()).distinct().count() == 1
            && givenUp.keySet().stream().allMatch(all.getFirst().forwarded().caller()::equals);
    return certain ? all : List.of();
  }

  /** A log line may be about any call so far, so all of them must have been one caller's. */
  synchronized List<SentRound> ofLogLine() {
    return shared ? List.of() : ofQuestion();
  }

  private synchronized void end(long token, UpstreamRequest forwarded, RpcResponse answer) {
    byToken.remove(token);
    if (answer instanceof RpcResponse.Missing) {
      forgetOld();
      givenUp.put(forwarded.caller(), Instant.now().plus(Timeouts.LATE));
    }
  }

  private void forgetOld() {
    givenUp.values().removeIf(Instant.now()::isAfter);
  }
}

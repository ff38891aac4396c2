package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.setting.LateAnswer;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.tool.ToolReply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes one request to a server and back, through as many rounds as a stateless server asks for.
 */
final class UpstreamRelay {
  /** Far more questions than a person will answer for one call. */
  private static final int MAX_ROUNDS = 64;

  /**
   * Slows a server that asks for nothing but another round, so that its rounds last 16 s in all.
   */
  private static final Duration PAUSE = Duration.ofMillis(250);

  private final ServerRunSettings settings;
  private final SendPermits permits;
  private final McpConnection connection;
  private final UpstreamRequest forwarded;
  private final McpResponseReader answers;

  UpstreamRelay(
      ServerRunSettings settings,
      SendPermits permits,
      McpConnection connection,
      UpstreamRequest forwarded) {
    this.settings = settings;
    this.permits = permits;
    this.connection = connection;
    this.forwarded = forwarded;
    this.answers = new McpResponseReader(settings, forwarded, connection);
  }

  ToolReply run() throws InterruptedException {
    JsonNode sent = forwarded.client().map(CallingClient::params).orElse(MissingNode.getInstance());
    ToolReply reply = round(UpstreamParams.of(forwarded, sent, connection.era(), settings), 1);
    return connection.credentials().mask(reply);
  }

  private ToolReply round(ObjectNode params, int number) throws InterruptedException {
    Optional<String> excess = UpstreamParams.excess(params, forwarded.maxRequest());
    if (excess.isPresent()) {
      return unsent(excess.get(), number);
    }
    boolean permitted = permits.take(forwarded);
    if (forwarded.isCancelled()) {
      if (permitted) {
        permits.give(forwarded);
      }
      return unsent("the call was cancelled before it was sent", number);
    }
    if (!permitted) {
      return unsent("it was busy for " + Timeouts.spell(forwarded.timeout()), number);
    }
    SentRound sent = send(params);
    return switch (sent.await().orElse(null)) {
      case null -> timedOut(sent, number);
      case RpcResponse.Value(var interim) when StatelessEra.requiresInput(interim) ->
          number < MAX_ROUNDS
              ? resume(interim, number + 1)
              : answers.unfinished("it has asked " + MAX_ROUNDS + " times");
      case RpcResponse answer -> reply(answer, sent, number);
    };
  }

  /**
   * The permit is held as long as the server may be working, which can be longer than anyone waits.
   */
  private SentRound send(ObjectNode params) {
    SentRound sent = connection.router().send(forwarded, params);
    var _ = sent.request().answer().thenRun(() -> permits.give(forwarded));
    if (forwarded.invocation().cancellable()) {
      forwarded
          .invocation()
          .cancellation()
          .whenCancelled(() -> connection.cancel(sent.request(), "the call was cancelled"));
    }
    return sent;
  }

  /** Gathers what an interim result asks for. Roots are the gateway's to give, whoever is asked. */
  private ToolReply resume(JsonNode interim, int number) throws InterruptedException {
    Optional<CallingClient> client = forwarded.client(Era.STATELESS);
    List<String> roots =
        interim
            .path(StatelessEra.INPUT_REQUESTS)
            .propertyStream()
            .filter(asked -> asked.getValue().path("method").stringValue("").equals(Mcp.LIST_ROOTS))
            .map(Map.Entry::getKey)
            .toList();
    ObjectNode shown = (ObjectNode) interim.deepCopy();
    if (shown.get(StatelessEra.INPUT_REQUESTS) instanceof ObjectNode requests
        && client.filter(one -> one.capabilities().has("roots")).isEmpty()) {
      requests.remove(roots);
    }
    JsonNode sent = MissingNode.getInstance();
    if (client.isPresent()
        && (roots.isEmpty() || !shown.path(StatelessEra.INPUT_REQUESTS).isEmpty())) {
      RpcResponse answer =
          client.get().requireInput(settings.name(), connection.credentials().mask(shown));
      if (!(answer instanceof RpcResponse.Value(var continuation))) {
        return answers.withoutInput(answer);
      }
      sent = continuation;
    } else if (!shown.path(StatelessEra.INPUT_REQUESTS).isEmpty()) {
      return answers.unfinished(McpResponseReader.ERAS_DIFFER);
    } else if (roots.isEmpty()) {
      Thread.sleep(PAUSE);
    }
    ObjectNode params = UpstreamParams.of(forwarded, sent, connection.era(), settings);
    roots.forEach(key -> UpstreamParams.respond(params, key, settings.rootsAnswer()));
    if (interim.has(StatelessEra.REQUEST_STATE)) {
      params.set(StatelessEra.REQUEST_STATE, interim.get(StatelessEra.REQUEST_STATE));
    }
    return round(params, number);
  }

  private ToolReply reply(RpcResponse answer, SentRound sent, int round) {
    return answer instanceof RpcResponse.Unsent(var why)
        ? unsent(why, round)
        : answers.of(answer, round > 1 || sent.hasBegun());
  }

  /** Only before its first round has a call certainly had no effect. */
  private ToolReply unsent(String why, int round) {
    return round == 1 ? answers.of(new RpcResponse.Unsent(why), false) : answers.unfinished(why);
  }

  /** A write is not cancelled yet, as the server would then never say whether it happened. */
  private ToolReply timedOut(SentRound sent, int round) {
    OutgoingRequest request = sent.request();
    return answers.timedOut(
        LateAnswer.await(
            request
                .answer()
                .thenApplyAsync(answer -> reply(answer, sent, round), Thread::startVirtualThread),
            forwarded.write() ? Timeouts.LATE : Duration.ZERO,
            came -> {
              connection.cancel(request, "the call timed out");
              // A read's timeout is no reason to cut off a write that may only be slow.
              if (!came
                  && connection.isHung(forwarded.timeout())
                  && (forwarded.write() || !connection.router().awaitsWrite())) {
                connection.close();
              }
            }));
  }
}

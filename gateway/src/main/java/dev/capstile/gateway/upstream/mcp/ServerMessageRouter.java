package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcHandler;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcPeer;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes what a server sends unasked to the one client that it is for, or to nobody. */
final class ServerMessageRouter implements RpcHandler {
  private final ServerRunSettings settings;
  private final HeldCredentials credentials;
  private final RpcPeer peer;
  private final Redactor redactor;
  private final Consumer<String> log;
  private final Consumer<RpcMessage.Notification> announced;
  private final MessageAttribution attribution = new MessageAttribution();
  private boolean warnedOfNoise;

  ServerMessageRouter(
      ServerRunSettings settings,
      HeldCredentials credentials,
      RpcPeer peer,
      Consumer<String> log,
      Consumer<RpcMessage.Notification> announced) {
    this.settings = settings;
    this.credentials = credentials;
    this.peer = peer;
    this.redactor = settings.address().redactor();
    this.log = log;
    this.announced = announced;
  }

  /** Queues a client's request. The progress token that the client chose stays in the gateway. */
  SentRound send(UpstreamRequest forwarded, ObjectNode params) {
    return attribution.start(
        forwarded,
        token -> {
          if (StatelessEra.meta(params).has(Mcp.PROGRESS_TOKEN)) {
            StatelessEra.meta(params).put(Mcp.PROGRESS_TOKEN, token);
          }
          return peer.request(forwarded.method(), params, forwarded.invocation().memory());
        });
  }

  /** Whether a write has been sent whose answer may still come. */
  boolean awaitsWrite() {
    return attribution.all().stream().anyMatch(round -> round.forwarded().write());
  }

  @Override
  public JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt) throws RpcException {
    return arrived(request).answer(request, receipt);
  }

  /** By the time that a question is answered, other calls may be in flight than its own. */
  @Override
  public RpcHandler arrived(RpcMessage.Request request) {
    return about(attribution.ofQuestion()).arrived(request);
  }

  @Override
  public void notice(RpcMessage.Notification notification) {
    notice(notification, attribution::ofLogLine);
  }

  @Override
  public boolean shouldAnswer(RpcMessage.Unreadable input) {
    return about(List.of()).shouldAnswer(input);
  }

  /** What comes on a request's own stream is about that request, whoever else is calling. */
  @Override
  public RpcHandler during(long id) {
    return about(attribution.ofRequest(id));
  }

  /** Handles messages about these calls. If there are none, a message may be about any. */
  private RpcHandler about(List<SentRound> owners) {
    return new RpcHandler() {
      @Override
      public RpcHandler arrived(RpcMessage.Request request) {
        if (!request.method().equals(Mcp.PING)) {
          markBegun(owners);
        }
        return this;
      }

      @Override
      public JsonNode answer(RpcMessage.Request request, DeliveryReceipt receipt)
          throws RpcException {
        return switch (request.method()) {
          case Mcp.PING -> JsonTrees.object();
          case Mcp.LIST_ROOTS -> settings.rootsAnswer();
          case Mcp.ELICIT, Mcp.SAMPLE -> ask(request, receipt, owners);
          default -> throw RpcException.methodNotFound();
        };
      }

      @Override
      public void notice(RpcMessage.Notification notification) {
        ServerMessageRouter.this.notice(notification, () -> owners);
      }

      // Servers print banners on their output; an error for each could start an endless echo.
      @Override
      public boolean shouldAnswer(RpcMessage.Unreadable input) {
        if (!warnedOfNoise) {
          warnedOfNoise = true;
          log.accept("ignoring output that is not MCP: " + input.error().text());
        }
        boolean isQuestion = !input.reply() && !input.error().id().isNull();
        if (isQuestion) {
          markBegun(owners);
        }
        return isQuestion;
      }
    };
  }

  /** A tool that is refused an answer may fail with that error, which then proves nothing. */
  private void markBegun(List<SentRound> owners) {
    (owners.isEmpty() ? attribution.all() : owners).forEach(SentRound::markBegun);
  }

  private void notice(RpcMessage.Notification notification, Supplier<List<SentRound>> owners) {
    JsonNode params = credentials.mask(notification.params());
    switch (notification.method()) {
      case Mcp.CANCELLED -> peer.cancel(params.path("requestId"));
      case Mcp.PROGRESS -> {
        List<SentRound> owner = attribution.ofToken(params.path(Mcp.PROGRESS_TOKEN));
        owner.forEach(SentRound::progressed);
        JsonNode shown =
            redacts(owner)
                ? JsonTrees.shallowCopy(params).retain(Mcp.PROGRESS_TOKEN, "progress", "total")
                : params;
        client(owner).ifPresent(client -> client.tell(Mcp.PROGRESS, shown));
      }
      case Mcp.LOG, Mcp.ELICITED -> {
        List<SentRound> possible = owners.get();
        if (notification.method().equals(Mcp.ELICITED) || !redacts(possible)) {
          client(possible).ifPresent(client -> client.tell(notification.method(), masked(params)));
        }
      }
      default -> announced.accept(new RpcMessage.Notification(notification.method(), params));
    }
  }

  private JsonNode ask(RpcMessage.Request request, DeliveryReceipt receipt, List<SentRound> owners)
      throws RpcException {
    String why =
        owners.isEmpty()
            ? "the gateway cannot tell which caller this is for; give the server per_caller: true"
            : "the caller is no MCP client, and cannot be asked";
    CallingClient client = client(owners).orElseThrow(() -> refusal(why));
    JsonNode question = credentials.mask(request.params());
    owners.forEach(SentRound::questionAsked);
    try {
      return switch (client.ask(
          settings.name(), request.method(), question, receipt.cancellation())) {
        case RpcResponse.Value(var value) -> value;
        case RpcResponse.Refused(var code, var text, var data) ->
            throw new RpcException(code, text, data);
        case RpcResponse.NoAnswer none -> throw refusal(none.why());
      };
    } finally {
      owners.forEach(SentRound::questionEnded);
    }
  }

  /** They are all one session's, and the latest is the likeliest to be still open. */
  private static Optional<CallingClient> client(List<SentRound> owners) {
    return owners.isEmpty() ? Optional.empty() : owners.getLast().forwarded().client();
  }

  /**
   * The values to redact are known only with the result, so text that comes before it is dropped.
   */
  private static boolean redacts(List<SentRound> owners) {
    return owners.stream().anyMatch(owner -> owner.forwarded().invocation().redacts());
  }

  private JsonNode masked(JsonNode params) {
    return JsonTrees.of(Json.asObject(redactor.maskJson(JsonTrees.toMap(params))));
  }

  private static RpcException refusal(String why) {
    return new RpcException(RpcException.INVALID_REQUEST, why);
  }
}

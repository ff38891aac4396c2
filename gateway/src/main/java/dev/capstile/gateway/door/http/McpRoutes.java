package dev.capstile.gateway.door.http;

import dev.capstile.call.Reason;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.gateway.door.mcp.http.McpCaller;
import dev.capstile.gateway.door.mcp.http.StreamableDoor;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import io.helidon.http.Header;
import io.helidon.http.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import tools.jackson.databind.node.NullNode;

/**
 * {@code /mcp}. Only a request takes a place among the calls in flight; a stream that waits for
 * notifications takes none.
 */
record McpRoutes(StreamableDoor endpoint, CallsInFlight inFlight, BodyReader bodyReader) {
  static final String PATH = "/mcp";

  /** Tells who is calling. Empty if it has answered the request with why it cannot. */
  interface Login {
    Optional<McpCaller> of(HttpRequestContext http) throws Refusal;
  }

  private interface Handler {
    void handle(HelidonMcpRequest http, McpCaller caller) throws Refusal;
  }

  /** The login of every other route. A session belongs to the token that began it. */
  static Login behind(AuthenticatedRoutes authenticated) {
    return http -> authenticated.login(http).map(McpRoutes::caller);
  }

  /** A login by secrets that only this process knows. */
  static Login bySecret(Function<String, Optional<Requester>> callers) {
    return http -> {
      String secret = Optional.ofNullable(AuthenticatedRoutes.token(http)).orElse("");
      Requester requester =
          callers
              .apply(secret)
              .orElseThrow(() -> new Refusal(Reason.UNAUTHENTICATED, "the token is not known"));
      BooleanSupplier live = () -> callers.apply(secret).isPresent();
      return Optional.of(new McpCaller(requester, secret, live, () -> !live.getAsBoolean()));
    };
  }

  List<Route> routes(Login login) {
    return List.of(
        route(Method.POST, login, this::post),
        route(Method.GET, login, endpoint::get),
        route(Method.DELETE, login, endpoint::delete));
  }

  private Route route(Method method, Login login, Handler handler) {
    return new Route(
        method,
        PATH,
        http -> {
          McpCaller caller = login.of(http).orElse(null);
          if (caller == null) {
            return;
          }
          if (http.isHead()) {
            http.send(Routing.wrongMethod("POST, GET, DELETE"));
            return;
          }
          refuseContractHeaders(http);
          try (CallsInFlight.Share share =
              inFlight.new Share(caller.requester().identity().caller())) {
            handler.handle(new HelidonMcpRequest(http, share), caller);
          }
        });
  }

  private void post(HelidonMcpRequest http, McpCaller caller) throws Refusal {
    RpcMessage message;
    try {
      message = MessageCodec.read(bodyReader.read(http.http(), http.share()));
    } catch (Refusal refusal) {
      if (refusal.toOutcome("").reason() != Reason.INVALID_ARGUMENTS) {
        throw refusal;
      }
      var error = new RpcException(RpcException.PARSE_ERROR, refusal.toOutcome("").message());
      message = new RpcMessage.Unreadable(error.answering(NullNode.getInstance()), false);
    }
    endpoint.post(http, caller, message);
  }

  /** To ignore one would turn a dry run into a write, or a keyed write into a keyless one. */
  private static void refuseContractHeaders(HttpRequestContext http) throws Refusal {
    for (Header header : http.request().headers()) {
      if (ContractHeaders.MEMBERS.containsKey(header.headerName().lowerCase())) {
        throw new Refusal(
            Reason.INVALID_ARGUMENTS,
            "the header %s is not read here; send the contract in _meta[\"%s\"]"
                .formatted(header.headerName().lowerCase(), Mcp.CALL_KEY));
      }
    }
  }

  private static McpCaller caller(Identity identity) {
    Credential credential = identity.credential();
    return new McpCaller(
        Requester.of(identity),
        identity.signature(),
        () -> credential == null || credential.isLive(),
        () -> credential != null && credential.isRevoked());
  }
}

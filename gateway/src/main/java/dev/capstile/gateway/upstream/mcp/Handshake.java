package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds out which era a server speaks, and opens a new connection in it. */
record Handshake(
    McpConnection connection,
    ServerRunSettings settings,
    ServerCaller serverCaller,
    Instant deadline) {
  /**
   * What a connection turned out to be.
   *
   * @param description the server's result of {@code initialize} or {@code server/discover}
   * @param otherEra whether it is worth opening another connection for the other era
   */
  record Negotiated(Era era, JsonNode description, boolean otherEra) {
    JsonNode capabilities() {
      return description.path("capabilities");
    }
  }

  /** Stateful, unless the server refuses it. */
  Negotiated statefulFirst() throws IOException {
    RpcResponse hello = initialize();
    return hello instanceof RpcResponse.Refused
        ? either(hello, connection.await(discover(), deadline))
        : stateful(hello, false);
  }

  /**
   * Stateless, if the server says so within {@code maxWait}. One that is only slow to start answers
   * both requests, and then {@code initialize} has decided.
   */
  Negotiated statelessFirst(Duration maxWait) throws IOException {
    OutgoingRequest probe = discover();
    Optional<RpcResponse> early = probe.await(maxWait);
    JsonNode description = early.map(Handshake::description).orElse(null);
    if (description != null) {
      return new Negotiated(Era.STATELESS, description, true);
    }
    if (early.orElse(null) instanceof RpcResponse.Refused refused
        && refused.code() == StatelessEra.UNSUPPORTED_VERSION
        && !names(refused.data().path("supported"), Mcp.REVISIONS)) {
      throw noRevision();
    }
    if (early.isPresent() && !connection.isOpen() && settings.address().mayStaySilent()) {
      throw new EndedAtProbe();
    }
    RpcResponse hello = initialize();
    return either(hello, connection.await(probe, Instant.now()));
  }

  private Negotiated either(RpcResponse hello, RpcResponse probe) throws IOException {
    JsonNode description = description(probe);
    if (hello instanceof RpcResponse.Refused refused) {
      if (description != null) {
        return new Negotiated(Era.STATELESS, description, false);
      }
      if (probe instanceof RpcResponse.Unsent(var why)) {
        // A stateless server refuses initialize anyway, and the probe may say what it needs.
        String both = "%s; %s failed too: %s".formatted(refused.text(), Mcp.DISCOVER, why);
        return stateful(new RpcResponse.Unsent(both), false);
      }
    }
    return stateful(hello, description != null);
  }

  private OutgoingRequest discover() {
    return connection
        .peer()
        .request(
            Mcp.DISCOVER, Era.STATELESS.request(JsonTrees.object(), settings.ownCapabilities()));
  }

  private RpcResponse initialize() {
    ObjectNode capabilities = settings.ownCapabilities().setAll(serverCaller.questions());
    ObjectNode hello = JsonTrees.object().put("protocolVersion", Mcp.REVISIONS.getFirst());
    hello.set("capabilities", capabilities).set("clientInfo", Mcp.implementation());
    return connection.await(connection.peer().request(Mcp.INITIALIZE, hello), deadline);
  }

  private Negotiated stateful(RpcResponse hello, boolean otherEra) throws IOException {
    JsonNode result = connection.value(Mcp.INITIALIZE, hello);
    if (!Mcp.REVISIONS.contains(result.path("protocolVersion").stringValue(""))) {
      throw noRevision();
    }
    connection.peer().tell(Mcp.INITIALIZED, JsonTrees.object());
    if (result.path("capabilities").has("logging")) {
      // Each client has a level of its own, which its door applies.
      var _ =
          connection.peer().request(Mcp.SET_LOG_LEVEL, JsonTrees.object().put("level", "debug"));
    }
    return new Negotiated(Era.STATEFUL, result, otherEra);
  }

  /** The result of the probe, if it shows the server to be stateless. */
  private static @Nullable JsonNode description(RpcResponse answer) {
    return answer instanceof RpcResponse.Value(var result)
            && names(result.path("supportedVersions"), List.of(StatelessEra.REVISION))
        ? result
        : null;
  }

  private static boolean names(JsonNode revisions, List<String> any) {
    return revisions.valueStream().anyMatch(revision -> any.contains(revision.stringValue("")));
  }

  private static IOException noRevision() {
    return new IOException(
        "it speaks neither MCP " + StatelessEra.REVISION + " nor any of " + Mcp.REVISIONS);
  }

  /** Some stateful servers exit when their first request is not {@code initialize}. */
  static final class EndedAtProbe extends IOException {
    private static final long serialVersionUID = 1L;
  }
}

package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.Modern;
import dev.capstile.gateway.mcp.ServerCaller;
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
final class Handshake {
  /**
   * What a connection turned out to be.
   *
   * @param offer the server's result of {@code initialize} or {@code server/discover}
   * @param otherEra whether it is worth opening another connection for the other era
   */
  record Greeting(Era era, JsonNode offer, boolean otherEra) {
    JsonNode capabilities() {
      return offer.path("capabilities");
    }
  }

  private final McpConnection connection;
  private final ServerRunSettings hosting;
  private final ServerCaller audience;
  private final Instant deadline;

  Handshake(
      McpConnection connection,
      ServerRunSettings hosting,
      ServerCaller audience,
      Instant deadline) {
    this.audience = audience;
    this.connection = connection;
    this.hosting = hosting;
    this.deadline = deadline;
  }

  /** Legacy, unless the server refuses it. */
  Greeting legacyFirst() throws IOException {
    RpcResponse hello = initialize();
    JsonNode offer =
        hello instanceof RpcResponse.Refused ? offer(connection.await(discover(), deadline)) : null;
    return offer == null ? legacy(hello, false) : new Greeting(Era.MODERN, offer, false);
  }

  /**
   * Modern, if the server says so within {@code patience}. One that is only slow to start answers
   * both requests, and then {@code initialize} has decided.
   */
  Greeting modernFirst(Duration patience) throws IOException {
    OutgoingRequest probe = discover();
    Optional<RpcResponse> early = probe.await(patience);
    JsonNode offer = early.map(Handshake::offer).orElse(null);
    if (offer != null) {
      return new Greeting(Era.MODERN, offer, true);
    }
    if (early.orElse(null) instanceof RpcResponse.Refused refused
        && refused.code() == Modern.UNSUPPORTED_VERSION
        && !names(refused.data().path("supported"), Mcp.REVISIONS)) {
      throw noRevision();
    }
    if (early.isPresent() && !connection.isOpen() && hosting.address().mayStaySilent()) {
      throw new EndedAtProbe();
    }
    RpcResponse hello = initialize();
    JsonNode late = offer(connection.await(probe, Instant.now()));
    return late != null && hello instanceof RpcResponse.Refused
        ? new Greeting(Era.MODERN, late, false)
        : legacy(hello, late != null);
  }

  private OutgoingRequest discover() {
    return connection
        .peer()
        .request(Mcp.DISCOVER, Modern.wrapRequest(JsonTrees.object(), hosting.ownCapabilities()));
  }

  private RpcResponse initialize() {
    ObjectNode capabilities = hosting.ownCapabilities().setAll(audience.questions());
    ObjectNode hello = JsonTrees.object().put("protocolVersion", Mcp.REVISIONS.getFirst());
    hello.set("capabilities", capabilities).set("clientInfo", Mcp.implementation());
    return connection.await(connection.peer().request(Mcp.INITIALIZE, hello), deadline);
  }

  private Greeting legacy(RpcResponse hello, boolean otherEra) throws IOException {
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
    return new Greeting(Era.LEGACY, result, otherEra);
  }

  /** The result of the probe, if it shows the server to be modern. */
  private static @Nullable JsonNode offer(RpcResponse answer) {
    return answer instanceof RpcResponse.Value(var result)
            && names(result.path("supportedVersions"), List.of(Modern.REVISION))
        ? result
        : null;
  }

  private static boolean names(JsonNode revisions, List<String> any) {
    return revisions.valueStream().anyMatch(revision -> any.contains(revision.stringValue("")));
  }

  private static IOException noRevision() {
    return new IOException(
        "it speaks neither MCP " + Modern.REVISION + " nor any of " + Mcp.REVISIONS);
  }

  /** Some legacy servers exit when their first request is not {@code initialize}. */
  static final class EndedAtProbe extends IOException {
    private static final long serialVersionUID = 1L;
  }
}

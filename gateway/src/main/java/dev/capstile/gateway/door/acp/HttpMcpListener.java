package dev.capstile.gateway.door.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Serves one session on a loopback port of its own, to whoever has its secret. */
final class HttpMcpListener implements McpListener {
  private final String secret = Ids.random(32);
  private final HttpDoor http;

  HttpMcpListener(Gate gate, McpDoor door, Identity identity) throws IOException {
    byte[] expected = secret.getBytes(UTF_8);
    http =
        HttpDoor.openMcp(
            gate,
            door,
            given ->
                Optional.of(Requester.of(identity))
                    .filter(_ -> MessageDigest.isEqual(expected, given.getBytes(UTF_8))));
  }

  @Override
  public ObjectNode entry() {
    ObjectNode entry =
        JsonTrees.object()
            .put("type", "http")
            .put("name", Acp.SERVER)
            .put("url", http.url() + "/mcp");
    entry
        .putArray("headers")
        .addObject()
        .put("name", "Authorization")
        .put("value", "Bearer " + secret);
    return entry;
  }

  @Override
  public void close() {
    http.close();
  }
}

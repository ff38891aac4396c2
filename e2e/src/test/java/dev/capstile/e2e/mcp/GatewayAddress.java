package dev.capstile.e2e.mcp;

import java.net.URI;
import java.util.List;

/** Where a client finds the gateway. */
sealed interface GatewayAddress {
  /** The client starts this command. */
  record Stdio(List<String> command) implements GatewayAddress {}

  /** The client connects to this endpoint. */
  record Http(URI url, String token) implements GatewayAddress {}
}

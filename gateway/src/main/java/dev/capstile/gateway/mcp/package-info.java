/**
 * What the MCP door and the MCP upstreams share, since neither may use the other. Start at {@code
 * Era}, for the protocol's two generations. A door sees the servers as a {@code ContentDirectory},
 * and an upstream sees the client as a {@code CallingClient}.
 */
@NullMarked
package dev.capstile.gateway.mcp;

import org.jspecify.annotations.NullMarked;

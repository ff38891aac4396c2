/**
 * The gateway as a client of MCP servers, in either era and over either transport. Start at {@code
 * HostedServer.send}: a {@code ConnectionSupervisor} gives it an open {@code McpConnection}, over
 * which an {@code UpstreamRelay} takes the call. What a server sends unasked goes to the {@code
 * ServerMessageRouter}.
 */
@NullMarked
package dev.capstile.gateway.upstream.mcp;

import org.jspecify.annotations.NullMarked;

/**
 * MCP's Streamable HTTP transport toward a server, in both eras. Start at {@code HttpTransport}; a
 * {@code PostedRequest} is the life of one request.
 */
@NullMarked
package dev.capstile.gateway.upstream.mcp.http;

import org.jspecify.annotations.NullMarked;

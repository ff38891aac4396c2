/**
 * MCP's Streamable HTTP transport toward clients, in both eras, free of any HTTP server. Start at
 * {@code StreamableDoor}; {@code PostResponder} answers one POST.
 */
@NullMarked
package dev.capstile.gateway.door.mcp.http;

import org.jspecify.annotations.NullMarked;

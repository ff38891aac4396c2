package dev.capstile.internal.call;

import org.jspecify.annotations.Nullable;

/**
 * The client that made a call, for a tool that speaks the same protocol as the door. For example,
 * an MCP server reports its progress to an MCP client. Each protocol has a subtype of its own, and
 * the pipeline only passes it on.
 */
public interface ProtocolClient {
  /** The id that the gate gave its session; null if it has none. */
  default @Nullable String sessionId() {
    return null;
  }
}

package dev.capstile.e2e.mcp;

/** The ways in which MCP travels. */
enum TransportKind {
  STDIO,
  HTTP
}

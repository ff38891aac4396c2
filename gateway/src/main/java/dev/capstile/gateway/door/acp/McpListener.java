package dev.capstile.gateway.door.acp;

import tools.jackson.databind.node.ObjectNode;

/** The way from the agent to one session's MCP door. Whoever can use it calls as that session. */
interface McpListener extends AutoCloseable {

  /** The server as ACP lists one. */
  ObjectNode entry();

  @Override
  void close();
}

package dev.capstile.gateway.door.acp;

import tools.jackson.databind.node.ObjectNode;

/** Where the agent connects to one session's MCP door. Whoever can use it calls as that session. */
interface McpListener extends AutoCloseable {

  /** The server as ACP lists one. */
  ObjectNode entry();

  @Override
  void close();
}

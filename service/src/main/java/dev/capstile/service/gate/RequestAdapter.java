package dev.capstile.service.gate;

import dev.capstile.internal.pipeline.Request;

/**
 * Gives a connection's requests their caller and tools, where those change while it is open. An ACP
 * agent keeps one MCP connection, for example, and each prompt may be from another person.
 */
@FunctionalInterface
public interface RequestAdapter {

  /** The request for a call that is being made. */
  Request forCall(Request sent);

  /** The request for a call that is only considered, to decide what a list shows. */
  default Request forList(Request sent) {
    return forCall(sent);
  }
}

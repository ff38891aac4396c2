package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.rpc.Transport;
import java.nio.file.Path;
import java.util.List;

/** The connection to an agent that runs in a sandbox, and so cannot reach the gate's loopback. */
public interface AgentSandbox extends Transport {
  /**
   * Makes the sandbox right for a session in this folder.
   *
   * @throws IllegalArgumentException if it cannot be; the editor is shown the message
   */
  void enter(Path folder);

  /** The folder in which a socket is within the agent's reach. */
  Path socketFolder();

  /** The words with which the agent joins a process's standard streams to such a socket. */
  List<String> clientOf(String socketName);
}

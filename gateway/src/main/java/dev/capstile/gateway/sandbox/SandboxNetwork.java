package dev.capstile.gateway.sandbox;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;

/** The only way out of a sandbox. */
public interface SandboxNetwork {
  /** Serves a client of an HTTP proxy. */
  void serve(SocketChannel client) throws IOException;

  /** Joins a client to a server such as {@code http://localhost:11434}, if the rules allow it. */
  void forward(SocketChannel client, String origin) throws IOException;

  /** A sentence for each host that has been refused. */
  List<String> refusals();
}

package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How a server is run. An edit that leaves this as it was keeps the server's connections.
 *
 * @param roots the folders that the gateway names when the server asks for roots
 * @param perCaller whether each caller has a connection of its own
 * @param serialWrites whether a write waits until the one before has been answered
 */
public record ServerRunSettings(
    String name,
    ServerAddress address,
    List<Path> roots,
    boolean perCaller,
    int maxConcurrent,
    boolean serialWrites) {

  /** The answer to {@code roots/list}. A client's own could widen what a server may reach. */
  ObjectNode rootsAnswer() {
    ObjectNode answer = JsonTrees.object();
    ArrayNode list = answer.putArray("roots");
    roots.forEach(root -> list.addObject().put("uri", root.toUri().toString()));
    return answer;
  }

  /** The capabilities that the gateway has of its own, whoever calls. */
  ObjectNode ownCapabilities() {
    return roots.isEmpty()
        ? JsonTrees.object()
        : JsonTrees.object().set("roots", JsonTrees.object());
  }
}

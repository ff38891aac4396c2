package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.StdioDoor;
import dev.capstile.internal.call.Identity;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Serves the {@link StdioBridge}s of one session, on a socket in a folder that only its user can
 * open.
 */
final class SocketMcpListener implements McpListener {
  private final Path folder;
  private final Path socket;
  private final List<String> words;
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final Set<SocketChannel> connections = ConcurrentHashMap.newKeySet();

  SocketMcpListener(McpDoor door, Identity identity, @Nullable AgentSandbox sandbox)
      throws IOException {
    folder =
        sandbox == null
            ? Files.createTempDirectory("capstile")
            : Files.createTempDirectory(sandbox.socketFolder(), "");
    socket = folder.resolve("mcp");
    words =
        sandbox == null
            ? StdioBridge.command(socket)
            : sandbox.clientOf(folder.getFileName() + "/mcp");
    listener.bind(UnixDomainSocketAddress.of(socket));
    Thread.startVirtualThread(() -> accept(door, identity));
  }

  @Override
  public ObjectNode entry() {
    ObjectNode entry = JsonTrees.object().put("name", Acp.SERVER).put("command", words.getFirst());
    words.stream().skip(1).forEach(entry.putArray("args")::add);
    entry.putArray("env");
    return entry;
  }

  @Override
  public void close() {
    try {
      listener.close();
      for (SocketChannel connection : connections) {
        connection.close();
      }
      Files.deleteIfExists(socket);
      Files.deleteIfExists(folder);
    } catch (IOException _) {
      // The session's credential has ended, so a socket that is left behind takes no calls.
    }
  }

  private void accept(McpDoor door, Identity identity) {
    try {
      while (true) {
        SocketChannel connection = listener.accept();
        connections.add(connection);
        Thread.startVirtualThread(() -> serve(connection, door, identity));
      }
    } catch (IOException _) {
      // Closed.
    }
  }

  private void serve(SocketChannel connection, McpDoor door, Identity identity) {
    try (connection) {
      StdioDoor.serve(
          door,
          identity,
          Channels.newInputStream(connection),
          Channels.newOutputStream(connection));
    } catch (IOException _) {
      // The bridge has gone.
    } finally {
      connections.remove(connection);
    }
  }
}

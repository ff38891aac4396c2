package dev.capstile.gateway.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The gate's sockets for one sandbox, and the ports inside that lead to them. */
public final class SandboxSockets {
  /** Where the program finds the shared folder. */
  public static final Path INSIDE = Path.of("/run/capstile");

  /** Each takes a file descriptor or two of the gate's. More wait in the socket's queue. */
  private static final int MAX_CONNECTIONS = 256;

  private final Path folder;
  private final List<String> bridgeArguments = new ArrayList<>();
  private final Set<Closeable> open = ConcurrentHashMap.newKeySet();

  /** Serves one connection, which is closed afterwards. */
  public interface Handler {
    void serve(SocketChannel connection) throws IOException;
  }

  SandboxSockets(Path folder) throws IOException {
    this.folder = Files.createDirectory(folder);
    String file = SandboxBridge.class.getName().replace('.', '/') + ".class";
    Path copy = folder.resolve("classes").resolve(file);
    Files.createDirectories(requireNonNull(copy.getParent()));
    try (InputStream bytes = requireNonNull(SandboxBridge.class.getResourceAsStream("/" + file))) {
      Files.copy(bytes, copy);
    }
  }

  /** The machine's folder that the program sees, read-only, at {@link #INSIDE}. */
  public Path folder() {
    return folder;
  }

  /** The words that join a process's standard streams, inside, to a socket in the folder. */
  public static List<String> clientOf(String socket) {
    List<String> words = new ArrayList<>(bridge());
    words.add(INSIDE.resolve(socket).toString());
    return words;
  }

  /** Serves a socket of this name in the folder. */
  public void listen(String name, Handler handler) throws IOException {
    var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    open.add(listener);
    listener.bind(UnixDomainSocketAddress.of(folder.resolve(name)), MAX_CONNECTIONS);
    Thread.startVirtualThread(() -> accept(listener, handler));
  }

  /** Makes a port inside lead to the socket of this name. */
  public void forward(String address, int port, String name) {
    bridgeArguments.addAll(List.of(address, String.valueOf(port), INSIDE.resolve(name).toString()));
  }

  /** The words that open the ports, inside. */
  List<String> bridgeCommand() {
    return Stream.concat(bridge().stream(), bridgeArguments.stream()).toList();
  }

  void close() {
    for (Closeable each : open) {
      try {
        each.close();
      } catch (IOException _) {
        // The other end has gone.
      }
    }
  }

  /** The user's options for Java are meant for their own programs. */
  private static List<String> bridge() {
    return List.of(
        "/usr/bin/env",
        "-i",
        javaHome().resolve("bin/java").toString(),
        "-Xmx32m",
        "-Xrs",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Xlog:disable",
        "-cp",
        INSIDE.resolve("classes").toString(),
        SandboxBridge.class.getName());
  }

  static Path javaHome() {
    return DiskTree.realPath(System.getProperty("java.home")).findFirst().orElseThrow();
  }

  private void accept(ServerSocketChannel listener, Handler handler) {
    var free = new Semaphore(MAX_CONNECTIONS);
    try {
      while (true) {
        free.acquireUninterruptibly();
        SocketChannel connection = listener.accept();
        open.add(connection);
        Thread.startVirtualThread(
            () -> {
              try (connection) {
                handler.serve(connection);
              } catch (IOException _) {
                // One of the two ends has gone, which the other sees.
              } finally {
                open.remove(connection);
                free.release();
              }
            });
      }
    } catch (IOException _) {
      // Closed.
    }
  }
}

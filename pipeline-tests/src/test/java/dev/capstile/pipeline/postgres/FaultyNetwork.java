package dev.capstile.pipeline.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.capstile.internal.config.StoreLocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** The network between a node and the test's cluster, which can be made to fail. */
final class FaultyNetwork implements AutoCloseable {
  enum State {
    SOUND,
    /** Connections end, and new ones too. */
    CUT,
    /** Nothing gets through, and nothing says so. */
    HUNG,
    /**
     * Sound until the server acknowledges a commit that inserted rows, and cut just before that.
     */
    LOSING_A_COMMIT
  }

  volatile State state = State.SOUND;

  /** Where new connections go, as a load balancer or a name in DNS decides. */
  volatile int serverPort;

  private final StoreLocation.Postgres target;
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  FaultyNetwork(StoreLocation.Postgres target) throws IOException {
    this.target = target;
    this.serverPort = port();
    Thread.startVirtualThread(this::accept);
  }

  /** The target, by way of this wire. */
  StoreLocation.Postgres location() {
    String url = target.url().replace(":" + port(), ":" + listener.getLocalPort());
    return new StoreLocation.Postgres(url, target.parameters(), target.keyFile());
  }

  private int port() {
    return URI.create(target.url().substring("jdbc:".length())).getPort();
  }

  private void accept() {
    try {
      while (true) {
        Socket node = listener.accept();
        var server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        Thread.startVirtualThread(() -> carry(node, server));
        Thread.startVirtualThread(() -> carry(server, node));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void carry(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] bytes = new byte[1 << 16];
      boolean inserted = false;
      for (int length; (length = from.getInputStream().read(bytes)) >= 0; ) {
        String text = new String(bytes, 0, length, ISO_8859_1);
        inserted |= state == State.LOSING_A_COMMIT && text.contains("INSERT 0 ");
        if (inserted && text.contains("COMMIT")) {
          state = State.CUT;
        }
        if (state == State.CUT) {
          return;
        }
        if (state != State.HUNG) {
          to.getOutputStream().write(bytes, 0, length);
        }
      }
    } catch (IOException ended) {
      // Both sockets are closed, which is all there is to pass on.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}

package dev.capstile.gateway.upstream;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** Makes a {@link RawServer} a proxy whose every tunnel leads to one port on loopback. */
record TunnelProxy(int port) implements RawServer.Answer {
  @Override
  public void to(Socket client) throws Exception {
    try (client;
        var server = new Socket(InetAddress.getLoopbackAddress(), port)) {
      RawServer.bytes("HTTP/1.1 200 OK\r\n\r\n").to(client);
      Thread.startVirtualThread(() -> copy(server, client));
      copy(client, server);
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // One side hung up.
    }
  }
}

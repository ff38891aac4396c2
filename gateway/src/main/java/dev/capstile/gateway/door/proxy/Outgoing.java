package dev.capstile.gateway.door.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.capstile.internal.text.FieldText;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.MachineProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open connection to a server, or to the machine's own proxy.
 *
 * @param proxy that proxy, if it is still to be told where a plain request goes
 */
record Outgoing(Socket socket, MachineProxy.@Nullable Hop proxy) {
  /** Long enough for three lost packets. */
  private static final int CONNECT_MILLIS = 10_000;

  /** Connects to the first of the checked addresses that answers. */
  static Outgoing direct(List<InetAddress> addresses, int port) throws IOException {
    IOException failure = new UnknownHostException("its name was not found");
    for (InetAddress address : addresses) {
      var socket = new Socket(Proxy.NO_PROXY);
      try {
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
        return new Outgoing(socket, null);
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  /** Such a proxy filters by name, so it gets the name. */
  static Outgoing through(MachineProxy.Hop proxy, ProxyTarget target) throws IOException {
    HttpUrl url = proxy.url();
    if (url.secure()) {
      throw new IOException("the machine's proxy must be an http:// one");
    }
    Socket socket = direct(List.of(InetAddress.getAllByName(url.host())), url.port()).socket();
    if (!target.tunnel()) {
      return new Outgoing(socket, proxy);
    }
    try {
      String head =
          "CONNECT %s HTTP/1.1\r\nHost: %<s\r\n%s\r\n"
              .formatted(target.hostAndPort(), authorization(proxy));
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      socket.setSoTimeout(3 * CONNECT_MILLIS);
      String status = HttpHead.read(socket.getInputStream()).word(1);
      socket.setSoTimeout(0);
      if (!status.startsWith("2")) {
        throw new IOException("the machine's proxy answered " + FieldText.clip(status));
      }
      return new Outgoing(socket, null);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** A header's line, or nothing. */
  static String authorization(MachineProxy.@Nullable Hop proxy) {
    return proxy == null || proxy.authorization() == null
        ? ""
        : "Proxy-Authorization: " + proxy.authorization() + "\r\n";
  }
}

package dev.capstile.gateway.door.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Set;

/** Carries the bytes of a connection that has been allowed. */
record ProxyRelay(InputStream fromClient, OutputStream toClient, Outgoing server) {
  private static final Set<String> OF_ONE_HOP =
      Set.of(
          "host", "connection", "keep-alive", "upgrade", "proxy-connection", "proxy-authorization");

  /** Copies both ways until the server has finished. */
  void tunnel() throws IOException {
    try (Socket socket = server.socket()) {
      send(
          out -> {
            fromClient.transferTo(out);
            socket.shutdownOutput();
          });
      socket.getInputStream().transferTo(toClient);
    }
  }

  /** Sends this one request and no more, since the next could be for another path or host. */
  void exchange(HttpHead request, ProxyTarget target) throws IOException {
    try (Socket socket = server.socket()) {
      String place = (server.proxy() == null ? "" : "http://" + target.authority()) + target.path();
      String head =
          "%s %s %s\r\nHost: %s\r\n%s%sConnection: close\r\n\r\n"
              .formatted(
                  request.word(0),
                  place,
                  request.word(2),
                  target.authority(),
                  request.headersExcept(OF_ONE_HOP),
                  Outgoing.authorization(server.proxy()));
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      send(out -> copyBody(request, out));
      var fromServer = new BufferedInputStream(socket.getInputStream());
      HttpHead response;
      do {
        response = HttpHead.read(fromServer);
        String end = response.word(1).startsWith("1") ? "\r\n" : "Connection: close\r\n\r\n";
        String text = response.firstLine() + "\r\n" + response.headersExcept(OF_ONE_HOP) + end;
        toClient.write(text.getBytes(ISO_8859_1));
      } while (response.word(1).startsWith("1"));
      fromServer.transferTo(toClient);
    }
  }

  /** Whether the server will see the body end where the proxy does. */
  static boolean hasClearLength(HttpHead request) {
    String length = String.join(",", request.values("content-length"));
    String encoding = String.join(",", request.values("transfer-encoding"));
    return encoding.isEmpty()
        ? length.matches("\\d{0,18}")
        : encoding.equalsIgnoreCase("chunked") && length.isEmpty();
  }

  private void copyBody(HttpHead request, OutputStream out) throws IOException {
    if (String.join("", request.values("transfer-encoding")).isEmpty()) {
      copy(Long.parseLong("0" + String.join("", request.values("content-length"))), out);
      return;
    }
    long size;
    do {
      String digits = HttpHead.line(fromClient, 1024).replaceFirst(";.*", "");
      if (!digits.matches("\\p{XDigit}{1,15}")) {
        throw new ProtocolException("a chunk has no size");
      }
      size = Long.parseLong(digits, 16);
      out.write((digits + "\r\n").getBytes(ISO_8859_1));
      copy(size, out);
      var _ = HttpHead.line(fromClient, 1024);
      out.write("\r\n".getBytes(ISO_8859_1));
    } while (size > 0);
  }

  private void copy(long bytes, OutputStream out) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    for (long left = bytes; left > 0; ) {
      int read = fromClient.read(buffer, 0, (int) Math.min(buffer.length, left));
      if (read < 0) {
        throw new ProtocolException("the body ends early");
      }
      out.write(buffer, 0, read);
      left -= read;
    }
  }

  private interface Sender {
    void sendTo(OutputStream server) throws IOException;
  }

  /** In the background, as a server may answer before it has read everything. */
  private void send(Sender sender) {
    Thread.startVirtualThread(
        () -> {
          try {
            sender.sendTo(server.socket().getOutputStream());
          } catch (IOException e) {
            endOutput();
          }
        });
  }

  private void endOutput() {
    try {
      server.socket().shutdownOutput();
    } catch (IOException _) {
      // It is closed already.
    }
  }
}

package dev.capstile.gateway.door.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.text.Escapes;
import java.io.IOException;
import java.io.OutputStream;

/** The proxy's own answer, in place of a server's. */
final class ProxyRefusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;

  ProxyRefusal(int status, String message) {
    super(message);
    this.status = status;
  }

  /** Many clients show only the status line of a refused tunnel, so it has the message too. */
  void sendTo(OutputStream client) throws IOException {
    String text = "Capstile: " + Escapes.line(String.valueOf(getMessage()));
    byte[] body = (text + "\n").getBytes(UTF_8);
    String head =
        "HTTP/1.1 %d %s\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
            .formatted(status, text.replaceAll("[^ -~]", "?"), body.length);
    client.write(head.getBytes(UTF_8));
    client.write(body);
    client.flush();
  }
}

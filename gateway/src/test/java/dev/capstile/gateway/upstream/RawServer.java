package dev.capstile.gateway.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server that keeps each request as it came, and answers with any bytes at all. */
final class RawServer implements AutoCloseable {
  private static final Pattern LENGTH = Pattern.compile("Content-Length: (\\d+)");

  interface Answer {
    void to(Socket socket) throws Exception;
  }

  final BlockingQueue<String> requests = new LinkedBlockingQueue<>();
  final List<Socket> connections = new CopyOnWriteArrayList<>();
  volatile Answer answer = response(200, "{}");
  private final ServerSocket listener;
  private final Thread acceptor;

  RawServer() {
    try {
      listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    acceptor = Thread.startVirtualThread(this::accept);
  }

  static Answer response(int status, String json) {
    return bytes(
        "HTTP/1.1 %d X\r\nLocation: /next\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(status, json.getBytes(UTF_8).length, json));
  }

  static Answer bytes(String text) {
    return socket -> socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  void hangUp() throws IOException {
    for (Socket socket : connections) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    stopListening();
    hangUp();
  }

  void stopListening() throws IOException {
    listener.close();
    try {
      // The port takes connections until the thread that waits on it has woken.
      acceptor.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        connections.add(socket);
        Thread.startVirtualThread(() -> serve(socket));
      }
    } catch (IOException _) {
      // The test is over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      InputStream in = socket.getInputStream();
      var head = new StringBuilder();
      // A control character starts a TLS handshake, which this server does not speak.
      for (int next = in.read(); next >= ' ' || (next >= 0 && !head.isEmpty()); next = in.read()) {
        if (head.append((char) next).indexOf("\r\n\r\n") >= 0) {
          Matcher length = LENGTH.matcher(head);
          byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
          requests.add(head + new String(body, UTF_8));
          head.setLength(0);
          answer.to(socket);
        }
      }
    } catch (Exception _) {
      // One side hung up.
    }
  }
}

package dev.capstile.bench.load;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** A program of ours that listens on loopback. */
record ServerProcess(Process process, int port) implements AutoCloseable {
  /** Short beside the start of any of them. */
  private static final Duration POLL = Duration.ofMillis(50);

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Starts a program, and waits until it listens on the port. */
  static ServerProcess start(ProcessBuilder program, int port, Path log)
      throws IOException, InterruptedException {
    Process process = program.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    while (process.isAlive()) {
      try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
        return new ServerProcess(process, port);
      } catch (ConnectException notYet) {
        Thread.sleep(POLL);
      }
    }
    throw new BenchmarkFailure(
        program.command().getFirst() + " did not start:\n" + Files.readString(log));
  }

  URI uri(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }

  /** The processor time so far of the program, and if asked of its children. */
  Duration cpu(boolean withChildren) {
    Stream<ProcessHandle> children = withChildren ? process.children() : Stream.empty();
    return Stream.concat(Stream.of(process.toHandle()), children)
        .flatMap(each -> each.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  @Override
  public void close() {
    Programs.end(process);
  }
}

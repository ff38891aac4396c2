package dev.capstile.gateway.door.http;

import io.helidon.common.buffers.DataReader;
import io.helidon.common.concurrency.limits.Limit;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.ServerConnectionException;
import io.helidon.webserver.spi.ServerConnection;
import io.helidon.webserver.spi.ServerConnectionSelector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection. Helidon speaks HTTP on it; this sees each byte arrive, and keeps a
 * deadline on whatever the client is waited for.
 */
final class ClientConnection implements ServerConnection {
  private static final ScopedValue<ClientConnection> CURRENT = ScopedValue.newInstance();

  /** A client earns time at 100 kB a second, which any working link does better than. */
  private static final long NANOS_PER_BYTE = 10_000;

  /** With ten seconds for each, a reader must keep up the same 100 kB a second. */
  static final int PIECE = 1 << 20;

  /** Helidon allows 4 KiB for the request line and 16 KiB for headers, and reads ahead. */
  private static final int MAX_HEAD_BYTES = 64 << 10;

  /** A round trip, with much to spare, for a client to see the answer and stop sending. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private final ConnectionContext socket;
  private final HttpLimits limits;
  private final Set<ClientConnection> open;
  private final ServerConnection http;
  private final ClientDeadline deadline = new ClientDeadline();
  private IntConsumer meter = this::countHead;
  private int headBytes;
  private @Nullable CompletableFuture<Optional<byte[]>> ahead;
  private @Nullable Runnable goneAtNextSweep;

  private interface Write {
    void run() throws IOException;
  }

  /** To be made on the thread that will handle it. It is in the set while it is open. */
  ClientConnection(
      ConnectionContext socket,
      ServerConnectionSelector protocol,
      HttpLimits limits,
      Set<ClientConnection> open) {
    this.socket = socket;
    this.limits = limits;
    this.open = open;
    this.http = protocol.connection(new ContextWithReader(socket, DataReader.create(this::read)));
  }

  /** The connection of the request that this thread is handling. */
  static ClientConnection current() {
    return CURRENT.get();
  }

  /** The client's IP address. */
  String peer() {
    return ((InetSocketAddress) socket.remotePeer().address()).getAddress().getHostAddress();
  }

  /** Waits for the client in {@code transfer}; {@code arrived} hears of bytes, and may throw. */
  <T> T receive(IntConsumer arrived, Supplier<T> transfer) {
    meter =
        bytes -> {
          arrived.accept(bytes);
          deadline.extend(bytes * NANOS_PER_BYTE);
        };
    return await(limits.maxWait(), transfer);
  }

  /** Waits for the client to take an answer. */
  void send(Runnable transfer) {
    await(limits.maxWait(), transfer);
  }

  /** Writes a long answer, in pieces that each have their own time. */
  void sendInPieces(OutputStream out, byte[]... parts) {
    for (byte[] part : parts) {
      for (int at = 0; at < part.length; at += PIECE) {
        int from = at;
        write(() -> out.write(part, from, Math.min(PIECE, part.length - from)));
      }
    }
    write(out::flush);
  }

  void endPieces(OutputStream out) {
    write(out::close);
  }

  /**
   * Starts on the next read while a request is still being answered, since only a read can tell
   * that the client has hung up. What it brings is kept for the next request.
   */
  synchronized void readAhead(Runnable gone) {
    if (ahead == null) {
      ahead =
          CompletableFuture.supplyAsync(
              () -> Optional.ofNullable(readSocket()), Thread::startVirtualThread);
    }
    var _ =
        ahead.whenComplete(
            (bytes, failure) -> {
              if (failure != null || bytes.isEmpty()) {
                gone.run();
              }
            });
  }

  /** The same from the next sweep on, which spares a quick request the thread that reads. */
  synchronized void readAheadIfSlow(Runnable gone) {
    goneAtNextSweep = gone;
  }

  /** Enforces the deadline, and starts to read ahead if that was put off. For any thread. */
  synchronized void sweep(boolean crowded) {
    deadline.enforce(crowded);
    if (goneAtNextSweep != null) {
      readAhead(goneAtNextSweep);
      goneAtNextSweep = null;
    }
  }

  /** Waits for bytes that nobody will look at, and that therefore earn no time. */
  void discard(Runnable transfer) {
    meter = _ -> {};
    await(limits.maxWait(), transfer);
  }

  /** Lets a client finish sending: to close on unread bytes could destroy the answer on its way. */
  void linger() {
    await(
        LINGER,
        () -> {
          while (readUnmetered() != null) {
            // Dropped.
          }
        });
  }

  /** A request's headers are in, and the client is not waited for. */
  void beginRequest() {
    deadline.lift();
  }

  /** The client is waited for again, for its next request. */
  void endRequest() {
    meter = this::countHead;
    headBytes = 0;
    deadline.set(limits.idle());
  }

  @Override
  public void handle(Limit limit) throws InterruptedException {
    deadline.set(limits.maxWait());
    open.add(this);
    try {
      ScopedValue.where(CURRENT, this)
          .call(
              () -> {
                http.handle(limit);
                return this;
              });
    } finally {
      hangUp();
    }
  }

  @Override
  public Duration idleTime() {
    return Duration.ZERO; // The deadline sees to idle connections.
  }

  @Override
  public void close(boolean interrupt) {
    http.close(interrupt);
  }

  /** Helidon would close the socket too, but with no deadline on the goodbye that TLS sends. */
  private void hangUp() {
    try {
      await(LINGER, socket.serverSocket()::close);
    } catch (UncheckedIOException closedAlready) {
      // A deadline has cut the connection.
    } finally {
      open.remove(this);
    }
  }

  private void write(Write write) {
    send(
        () -> {
          try {
            write.run();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private void await(Duration allowed, Runnable transfer) {
    await(
        allowed,
        () -> {
          transfer.run();
          return this;
        });
  }

  private <T> T await(Duration allowed, Supplier<T> transfer) {
    deadline.set(allowed);
    try {
      return transfer.get();
    } finally {
      deadline.lift();
    }
  }

  private void countHead(int bytes) {
    if (headBytes == 0) {
      deadline.set(limits.maxWait());
    }
    headBytes += bytes;
    if (headBytes > MAX_HEAD_BYTES) {
      throw new CloseConnectionException("the request's head does not end");
    }
  }

  private byte @Nullable [] read() {
    byte[] bytes = readUnmetered();
    if (bytes != null) {
      meter.accept(bytes.length);
    }
    return bytes;
  }

  /** Null at the end of the client's input. */
  private byte @Nullable [] readUnmetered() {
    CompletableFuture<Optional<byte[]>> begun;
    synchronized (this) {
      begun = ahead;
      ahead = null;
      goneAtNextSweep = null;
    }
    try {
      return begun == null ? readSocket() : begun.get().orElse(null);
    } catch (InterruptedException | ExecutionException e) {
      throw new ServerConnectionException("the connection was cut or lost", e);
    }
  }

  private byte @Nullable [] readSocket() {
    try {
      byte[] bytes = socket.serverSocket().get();
      return bytes == null || bytes.length == 0 ? null : bytes;
    } catch (UncheckedIOException e) {
      throw new ServerConnectionException("the connection was lost", e);
    }
  }
}

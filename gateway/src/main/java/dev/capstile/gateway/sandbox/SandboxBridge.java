package dev.capstile.gateway.sandbox;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The one program that Capstile adds to a sandbox. It joins ports on the sandbox's loopback to the
 * gate's Unix sockets, and decides nothing. Only this class file is copied in, and the program
 * waits for it to start, so it has no other class, no lambda and no string concatenation.
 */
public final class SandboxBridge implements Runnable {
  private final @Nullable ServerSocketChannel listener;
  private final String socket;
  private final @Nullable SocketChannel from;
  private final @Nullable SocketChannel to;
  private final AtomicInteger directionsOpen;

  private SandboxBridge(
      @Nullable ServerSocketChannel listener,
      String socket,
      @Nullable SocketChannel from,
      @Nullable SocketChannel to,
      AtomicInteger directionsOpen) {
    this.listener = listener;
    this.socket = socket;
    this.from = from;
    this.to = to;
    this.directionsOpen = directionsOpen;
  }

  /**
   * With one argument, joins the standard streams to that socket. Otherwise the arguments are an
   * address, a port and a socket for each listener, and the output ends when they all listen.
   */
  @SuppressWarnings({"SystemOut", "AddressSelection"}) // The addresses are literals.
  public static void main(String[] args) throws IOException {
    if (args.length == 1) {
      SocketChannel gate = SocketChannel.open(UnixDomainSocketAddress.of(args[0]));
      start(new SandboxBridge(null, "", null, gate, new AtomicInteger(2)));
      copy(gate, new FileOutputStream(FileDescriptor.out).getChannel());
      System.exit(0);
    }
    for (int i = 0; i < args.length; i += 3) {
      ServerSocketChannel port = ServerSocketChannel.open();
      try {
        port.bind(new InetSocketAddress(args[i], Integer.parseInt(args[i + 1])), 512);
        start(new SandboxBridge(port, args[i + 2], null, null, new AtomicInteger()));
      } catch (IOException | IllegalArgumentException unusable) {
        // The program then finds this port closed, as on a machine without IPv6.
        port.close();
      }
    }
    System.out.print("ready");
    System.out.close();
  }

  @Override
  public void run() {
    while (listener != null) {
      accept(listener);
    }
    if (to == null) {
      return;
    }
    try {
      copy(from == null ? new FileInputStream(FileDescriptor.in).getChannel() : from, to);
      to.shutdownOutput();
    } catch (IOException broken) {
      // What is on its way in the other direction, such as a refusal, must still arrive.
      shutDown(to);
    }
    if (directionsOpen.decrementAndGet() == 0) {
      close(from);
      close(to);
    }
  }

  private void accept(ServerSocketChannel port) {
    SocketChannel client = null;
    try {
      client = port.accept();
      client.setOption(StandardSocketOptions.TCP_NODELAY, true);
      SocketChannel gate = SocketChannel.open(UnixDomainSocketAddress.of(socket));
      var open = new AtomicInteger(2);
      start(new SandboxBridge(null, "", client, gate, open));
      start(new SandboxBridge(null, "", gate, client, open));
    } catch (IOException gateHasGone) {
      close(client);
    }
  }

  private static void start(SandboxBridge task) {
    new Thread(null, task, "bridge", 256 * 1024).start();
  }

  private static void copy(ReadableByteChannel source, WritableByteChannel target)
      throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(16 * 1024);
    while (source.read(buffer.clear()) >= 0) {
      buffer.flip();
      while (buffer.hasRemaining()) {
        target.write(buffer);
      }
    }
  }

  private static void shutDown(SocketChannel channel) {
    try {
      channel.shutdownOutput();
    } catch (IOException _) {
      // It is closed already.
    }
  }

  private static void close(@Nullable SocketChannel channel) {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException _) {
      // Nothing is left to send.
    }
  }
}

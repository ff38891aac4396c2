package dev.capstile.app.cli.acp;

import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.gateway.rpc.Transport;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;

/** A connection within this process that carries what a program's standard streams would. */
record InProcessPipe(Pipe there, Pipe back) implements AutoCloseable {
  InProcessPipe() throws IOException {
    this(Pipe.open(), Pipe.open());
  }

  Transport near() {
    return new LineTransport(
        Channels.newInputStream(back.source()), Channels.newOutputStream(there.sink()));
  }

  Transport far() {
    return new LineTransport(
        Channels.newInputStream(there.source()), Channels.newOutputStream(back.sink()));
  }

  /** Each end finds that its input has ended. */
  @Override
  public void close() throws IOException {
    there.sink().close();
    back.sink().close();
  }
}

package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.process.ChildProcess;
import dev.capstile.gateway.process.LaunchCommand;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.LineTransport;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A server that runs as a child process, and speaks on its standard streams. */
public record ProgramAddress(LaunchCommand launch) implements ServerAddress {
  @Override
  public Link connect(
      Consumer<String> log, Function<String, JsonNode> schemas, Authorizer authorizer)
      throws IOException {
    ChildProcess child = ChildProcess.start(launch, log);
    return new Pipes(child, new LineTransport(child.output(), child.input()));
  }

  @Override
  public Redactor redactor() {
    return new Redactor(launch);
  }

  @Override
  public boolean mayStaySilent() {
    return true;
  }

  private record Pipes(ChildProcess child, Transport transport) implements Link {
    @Override
    public boolean isOpen() {
      return exitStatus().isEmpty();
    }

    @Override
    public OptionalInt exitStatus() {
      return child.exitStatus();
    }

    @Override
    public void close() {
      child.close();
    }
  }
}

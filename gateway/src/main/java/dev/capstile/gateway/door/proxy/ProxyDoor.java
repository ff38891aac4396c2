package dev.capstile.gateway.door.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.call.Identity;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.http.MachineProxy;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** An HTTP proxy for one caller, at which each connection is a call. It does not open TLS. */
public final class ProxyDoor {
  private final ConnectionCalls calls;

  /** Looks up a host's addresses. */
  public interface Resolver {
    InetAddress[] addressesOf(String host) throws UnknownHostException;
  }

  /**
   * What the door needs from the program around it.
   *
   * @param approvalWait how long a connection waits for a person
   * @param log is told of each connection that waits
   */
  public record Surroundings(
      Resolver resolver, MachineProxy machineProxy, Duration approvalWait, Consumer<String> log) {}

  public ProxyDoor(Gate gate, Identity caller, Surroundings surroundings) {
    this.calls = new ConnectionCalls(gate, caller, surroundings);
  }

  /** Serves one connection of a proxy's client. The caller closes it. */
  public void serve(SocketChannel client) throws IOException {
    var in = new BufferedInputStream(Channels.newInputStream(client));
    OutputStream out = Channels.newOutputStream(client);
    try {
      HttpHead request = read(in);
      ProxyTarget target = targetOf(request);
      var relay = new ProxyRelay(in, out, calls.open(target, in));
      if (target.tunnel()) {
        out.write("HTTP/1.1 200 Connection established\r\n\r\n".getBytes(UTF_8));
        relay.tunnel();
      } else {
        relay.exchange(request, target);
      }
    } catch (ProxyRefusal refusal) {
      refusal.sendTo(out);
    }
  }

  /** Serves a connection that was made straight to a server's port, and knows of no proxy. */
  public void forward(SocketChannel client, String origin) throws IOException {
    var in = new BufferedInputStream(Channels.newInputStream(client));
    OutputStream out = Channels.newOutputStream(client);
    try {
      new ProxyRelay(in, out, calls.open(ProxyTarget.of(origin, true), in)).tunnel();
    } catch (ProxyRefusal refusal) {
      refusal.sendTo(out);
    }
  }

  /** A sentence for each host that has been refused, with what would open it. */
  public List<String> refusals() {
    return calls.refusals();
  }

  private static HttpHead read(InputStream in) throws IOException, ProxyRefusal {
    try {
      return HttpHead.read(in);
    } catch (ProtocolException e) {
      throw new ProxyRefusal(400, String.valueOf(e.getMessage()));
    }
  }

  private ProxyTarget targetOf(HttpHead request) throws ProxyRefusal {
    String place = request.word(1);
    try {
      if (request.firstLine().matches("CONNECT [^\\s/?#@\\\\]+:\\d+ HTTP/1\\.[01]")) {
        // A tunnel does not say what it carries, and some clients open one for plain HTTP too.
        var secure = ProxyTarget.of("https://" + place, true);
        var plain = ProxyTarget.of("http://" + place, true);
        return calls.lacksARule(secure) && (plain.port() == 80 || !calls.lacksARule(plain))
            ? plain
            : secure;
      }
      if (request.firstLine().matches("[A-Z-]+ (?i:http)://[!-~]+ HTTP/1\\.[01]")
          && !request.word(0).equals("CONNECT")
          && ProxyRelay.hasClearLength(request)) {
        return ProxyTarget.of(place, false);
      }
    } catch (IllegalArgumentException e) {
      throw new ProxyRefusal(400, "the address cannot be read: " + e.getMessage());
    }
    throw new ProxyRefusal(
        400, "this proxy takes CONNECT HOST:PORT, or a request for an http:// URL with one length");
  }
}

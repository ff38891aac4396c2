package dev.capstile.gateway.door.proxy;

import dev.capstile.call.Call;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.url.UrlParser;
import dev.capstile.internal.scope.url.WebAddress;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a client wants to go, in the one spelling that is both checked and connected to.
 *
 * @param tunnel whether the proxy will not see what is sent, so that any path could be reached
 */
record ProxyTarget(WebAddress address, boolean tunnel) {
  private static final Mapping REQUEST = mapping("request", need("url", false));

  /** Only a rule that ends in {@code /**} matches both the root and what lies below it. */
  private static final Mapping CONNECT =
      mapping("connect", need("url", true), need("below", false));

  /** Tells the pipeline where the host was found. The door makes the connection itself. */
  private record Found(List<InetAddress> addresses) implements ToolRunner {
    @Override
    public ToolReply run(ToolInvocation invocation) {
      return new ToolReply.NotReached("the gate opens no connection");
    }
  }

  /** Throws IllegalArgumentException if the text is no URL. */
  static ProxyTarget of(String url, boolean tunnel) {
    return new ProxyTarget(UrlParser.locate(url), tunnel);
  }

  String scheme() {
    return address.resource().segments().getFirst();
  }

  /** An IPv6 address has its brackets. */
  String host() {
    return address.resource().segments().get(1);
  }

  int port() {
    return Integer.parseInt(address.resource().segments().get(2));
  }

  String hostAndPort() {
    return host() + ":" + port();
  }

  /** As a URL or a {@code Host} header has it. */
  String authority() {
    return Resource.defaultPort(scheme()).equals(String.valueOf(port())) ? host() : hostAndPort();
  }

  /** The path and the query. */
  String path() {
    int start = address.url().indexOf('/', scheme().length() + "://".length());
    return start < 0 ? "/" : address.url().substring(start);
  }

  /** The rule that would open this host. */
  String rule() {
    return "net.connect on url:" + origin() + "/**";
  }

  String toolName() {
    return tunnel ? "net/connect" : "net/request";
  }

  /** {@code addresses} is empty if the host has not been looked up. */
  Request request(Identity caller, List<InetAddress> addresses) {
    Mapping mapping = tunnel ? CONNECT : REQUEST;
    var tool =
        new GatedTool(toolName(), toolName(), Map.of(), mapping, false, new Found(addresses));
    Map<String, @Nullable Object> args =
        tunnel
            ? Map.of("url", origin() + "/", "below", origin() + "/**")
            : Map.of("url", address.url());
    return Request.of(Door.PROXY, caller, Call.of(tool.name(), args)).withTool(tool);
  }

  private String origin() {
    return scheme() + "://" + authority();
  }

  private static NeedSpec need(String argument, boolean whole) {
    String cap = "net.connect on url:{+" + argument + "}";
    return new NeedSpec(cap, null, false, whole, false, false, null, false, null, Origin.CODE);
  }

  /**
   * As a read, a second connection to a host is not taken for a retry of the first. What comes back
   * goes to a program, the model's own answers included, so it does not make a session untrusted.
   */
  private static Mapping mapping(String name, NeedSpec... needs) {
    MappingBuilder mapping = Mapping.builder("net", name).effect(Effect.READ);
    mapping.label(labels -> labels.withResult(ToolLabels.Trust.TRUSTED));
    Stream.of(needs).forEach(mapping::need);
    return mapping.build();
  }
}

package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.ServerCaller;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcPeer;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of a server's process or one session over HTTP, in one era. */
final class McpConnection implements AutoCloseable {
  /** Stops a server whose cursors never end; real ones need a handful. */
  private static final int MAX_PAGES = 1000;

  private final ServerRunSettings settings;
  private final HeldCredentials credentials;
  private final ServerCaller serverCaller;
  private final ServerAddress.Link link;
  private final RpcPeer peer;
  private final Redactor redactor;
  private final ServerMessageRouter router;
  private final ListenRequest listening = new ListenRequest(this);
  private final BiConsumer<McpConnection, RpcMessage.Notification> announced;
  private volatile Handshake.@Nullable Negotiated negotiated;

  /** {@code announced} hears what belongs to no request, and must be quick. */
  McpConnection(
      ServerRunSettings settings,
      HeldCredentials credentials,
      ServerCaller serverCaller,
      ServerAddress.Link link,
      Consumer<String> log,
      BiConsumer<McpConnection, RpcMessage.Notification> announced) {
    this.settings = settings;
    this.credentials = credentials;
    this.serverCaller = serverCaller;
    this.link = link;
    this.announced = announced;
    peer = new RpcPeer(link.transport());
    redactor = settings.address().redactor();
    router = new ServerMessageRouter(settings, credentials, peer, log, this::announce);
  }

  /**
   * Shakes hands, trying {@code first} first; see {@link Handshake#statelessFirst} for the rest.
   */
  void open(Era first, Duration maxWait, Instant deadline) throws IOException {
    Thread.ofPlatform().daemon().name("upstream-reader").start(this::read);
    var handshake = new Handshake(this, settings, serverCaller, deadline);
    negotiated =
        first == Era.STATEFUL ? handshake.statefulFirst() : handshake.statelessFirst(maxWait);
  }

  Handshake.Negotiated negotiated() {
    return requireNonNull(negotiated);
  }

  Era era() {
    return negotiated().era();
  }

  RpcPeer peer() {
    return peer;
  }

  ServerMessageRouter router() {
    return router;
  }

  ListenRequest listening() {
    return listening;
  }

  Redactor redactor() {
    return redactor;
  }

  HeldCredentials credentials() {
    return credentials;
  }

  /** The server's words as they may be shown. A token that was cut first would not be found. */
  String clean(String text) {
    return redactor.clean(credentials.mask(text));
  }

  boolean isOpen() {
    return peer.isOpen() && link.isOpen();
  }

  /** Whether marked arguments are repeated as headers. */
  boolean hasParamHeaders() {
    return era() == Era.STATELESS && settings.address() instanceof UrlAddress;
  }

  /** Queues a request of the gateway's own. */
  OutgoingRequest request(String method, ObjectNode params) {
    return peer.request(method, era().request(params, settings.ownCapabilities()));
  }

  /** Stops waiting for a request, and tells the server if it may be working on it. */
  void cancel(OutgoingRequest request, String why) {
    if (request.giveUp(why)) {
      peer.tell(
          Mcp.CANCELLED, JsonTrees.object().put("requestId", request.id()).put("reason", why));
    }
  }

  /** Every page of one of the server's lists. */
  List<JsonNode> list(ListKind kind, Instant deadline) throws IOException {
    return list(kind, deadline, _ -> {});
  }

  /** The same, and shows each page to {@code eachPage}. */
  List<JsonNode> list(ListKind kind, Instant deadline, Consumer<JsonNode> eachPage)
      throws IOException {
    List<JsonNode> items = new ArrayList<>();
    if (!negotiated().capabilities().has(kind.capability)) {
      return items;
    }
    ObjectNode params = JsonTrees.object();
    Set<JsonNode> cursors = new HashSet<>();
    Set<String> seen = new HashSet<>();
    for (int pages = 0; pages < MAX_PAGES; pages++) {
      RpcResponse answer = await(request(kind.method, params), deadline);
      if (kind != ListKind.TOOLS
          && answer instanceof RpcResponse.Refused refused
          && refused.code() == RpcException.METHOD_NOT_FOUND) {
        return items; // One capability stands for both resources and their templates.
      }
      // An empty cursor is valid, but many servers mean by it that the list has ended.
      if (answer instanceof RpcResponse.Refused
          && "".equals(params.path("cursor").stringValue(null))) {
        return items;
      }
      JsonNode page = value(kind.method, answer);
      List<String> names =
          page.path(kind.member).valueStream().map(McpConnection::identity).toList();
      boolean repeatsCursor = !cursors.add(page.path("nextCursor"));
      if (!seen.addAll(names) && (repeatsCursor || !names.isEmpty())) {
        return items; // The server has started again from the top.
      }
      page.path(kind.member).forEach(item -> items.add(credentials.mask(item)));
      eachPage.accept(page);
      if (!page.hasNonNull("nextCursor")) {
        return items;
      }
      params = JsonTrees.object().set("cursor", page.path("nextCursor"));
    }
    throw new IOException("its list of " + kind.member + " has more than " + MAX_PAGES + " pages");
  }

  private static String identity(JsonNode item) {
    return item.path("name") + " " + item.path("uri") + " " + item.path("uriTemplate");
  }

  /** The answer to a request, which is given up at the deadline. */
  RpcResponse await(OutgoingRequest request, Instant deadline) {
    if (request.await(Duration.between(Instant.now(), deadline)).isEmpty()) {
      request.giveUp("no answer came in time");
    }
    return request.answer().join();
  }

  /** The result of a request that must not fail. */
  JsonNode value(String method, RpcResponse answer) throws IOException {
    return switch (answer) {
      case RpcResponse.Value(var value) -> value;
      case RpcResponse.Refused refused -> throw failed(method, clean(refused.text()));
      case RpcResponse.Unsent(var why) -> throw failed(method, clean(why));
      case RpcResponse.NoAnswer none -> throw failed(method, none.why());
    };
  }

  /** Whether even the simplest request gets no answer within this time. */
  boolean isHung(Duration time) {
    OutgoingRequest probe = request(era().probeMethod(), JsonTrees.object());
    RpcResponse answer = await(probe, Instant.now().plus(time));
    return answer instanceof RpcResponse.Missing || answer instanceof RpcResponse.Unsent;
  }

  void announce(RpcMessage.Notification notification) {
    if (notification.method().equals(Mcp.LISTENING)) {
      listening.acknowledge();
    } else if (negotiated != null) {
      announced.accept(this, notification);
    }
  }

  @Override
  public void close() {
    link.close();
  }

  private void read() {
    try (link) {
      peer.serve(router);
    }
  }

  private IOException failed(String method, String why) {
    if (!peer.isOpen()) {
      link.close();
    }
    OptionalInt status = link.exitStatus();
    return new IOException(
        status.isPresent()
            ? "it exited with status " + status.getAsInt()
            : method + " failed: " + credentials.mask(why));
  }
}

package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.upstream.mcp.http.HttpTransport;
import dev.capstile.gateway.upstream.mcp.http.StreamableServer;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.oauth.OAuthSettings;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A server that is reached over Streamable HTTP, or the older HTTP+SSE. */
public final class UrlAddress implements ServerAddress {
  private final StreamableServer server;
  private final Optional<OAuthSettings> oauth;
  private final Redactor redactor;
  private final List<Object> settings;

  /** Reads a server's {@code url}, {@code headers} and {@code oauth}. Nothing is connected to. */
  public UrlAddress(String name, YamlNode entry, SecretSettings secrets) {
    String url = entry.require("url").text();
    server = new StreamableServer(name, entry, secrets);
    oauth = OAuthSettings.read(name, entry, secrets);
    redactor = secrets.redactor(url);
    settings =
        List.of(
            url,
            entry.find("headers").map(YamlNode::json),
            oauth,
            secrets.values(),
            server.service().client());
  }

  /** Empty if its headers hold its credential. */
  public Optional<OAuthSettings> oauth() {
    return oauth;
  }

  @Override
  public Optional<ServerSignIn> signIn(SignIns signIns, HeldCredentials credentials) {
    return oauth.map(given -> signIns.of(given, server.service(), credentials));
  }

  @Override
  public Link connect(
      Consumer<String> log, Function<String, JsonNode> schemas, Authorizer authorizer) {
    return new HttpLink(server.connect(schemas, authorizer));
  }

  @Override
  public Redactor redactor() {
    return redactor;
  }

  @Override
  public boolean mayStaySilent() {
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UrlAddress url && settings.equals(url.settings);
  }

  @Override
  public int hashCode() {
    return settings.hashCode();
  }

  private record HttpLink(HttpTransport transport) implements Link {
    @Override
    public boolean isOpen() {
      return transport.isOpen();
    }

    @Override
    public OptionalInt exitStatus() {
      return OptionalInt.empty();
    }

    @Override
    public void close() {
      transport.close();
    }
  }
}

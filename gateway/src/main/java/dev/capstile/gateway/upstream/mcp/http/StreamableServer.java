package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** An MCP server at a {@code url}. */
public final class StreamableServer {
  /** The keys that this reads from a server's entry. */
  public static final List<String> KEYS = List.of("url", "headers", "ca_file", "oauth");

  private final HttpService service;

  /** Reads a server's entry. Nothing is connected to. */
  public StreamableServer(String name, YamlNode server, SecretSettings secrets) {
    service = new HttpService(name, server, "url", secrets);
    server
        .entries("headers")
        .forEach(
            (header, node) -> {
              if (header
                  .toLowerCase(Locale.ROOT)
                  .matches(
                      "mcp-(session-id|protocol-version|method|name|param-.*)|last-event-id")) {
                throw node.origin().error("the header " + header + " is the gate's own to set");
              }
            });
  }

  public HttpService service() {
    return service;
  }

  /**
   * A transport with no session yet.
   *
   * @param schemas a tool's input schema by the server's name for it; a missing node if unknown
   */
  public HttpTransport connect(Function<String, JsonNode> schemas, Authorizer authorizer) {
    return new HttpTransport(new HttpSession(service, schemas, authorizer));
  }
}

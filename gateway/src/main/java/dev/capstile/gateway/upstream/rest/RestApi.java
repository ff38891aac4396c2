package dev.capstile.gateway.upstream.rest;

import dev.capstile.gateway.upstream.declared.RequestFactory;
import dev.capstile.gateway.upstream.declared.ToolKind;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.mapping.PreviewArguments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A REST API, each of whose tools is one kind of request. */
public final class RestApi implements ToolKind {
  /** The keys that this kind adds to a server's entry. */
  public static final List<String> SERVER_KEYS =
      List.of("rest", "headers", "header_prefix", "ca_file");

  private final HttpService service;
  private final SecretSettings secrets;

  /** Reads the {@link #SERVER_KEYS}. */
  public RestApi(String name, YamlNode server, SecretSettings secrets) {
    this.service = new HttpService(name, server, "rest", secrets);
    this.secrets = secrets;
    if (!service.url().query().isEmpty()) {
      throw server.require("rest").origin().error("a query belongs under a tool's key 'query'");
    }
  }

  @Override
  public List<String> toolKeys() {
    return List.of("method", "path", "query", "body");
  }

  @Override
  public RequestFactory read(YamlNode tool, @Nullable PreviewArguments preview) {
    var request = new RestRequest(service, tool, secrets);
    ToolKind.requireSwitch(tool, preview, request.sent());
    return request;
  }
}

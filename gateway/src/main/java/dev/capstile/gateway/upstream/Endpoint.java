package dev.capstile.gateway.upstream;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.declared.RequestFactory;
import dev.capstile.gateway.upstream.declared.ToolKind;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.http.RequestBody;
import dev.capstile.gateway.upstream.http.ResponseReader;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.call.ContractJson;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.JsonBytes;
import dev.capstile.internal.mapping.PreviewArguments;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service that is posted the whole contract, for whichever of its tools is called. */
final class Endpoint implements ToolKind, RequestFactory {
  /** The keys that this kind adds to a server's entry. */
  static final List<String> SERVER_KEYS =
      List.of("endpoint", "headers", "header_prefix", "ca_file");

  private final HttpService service;
  private final ResponseReader responses;

  /** Reads the {@link #SERVER_KEYS}. */
  Endpoint(String name, YamlNode server, SecretSettings secrets) {
    service = new HttpService(name, server, "endpoint", secrets);
    responses = new ResponseReader(secrets.redactor(service.url().query().replace('&', ' ')), true);
  }

  @Override
  public List<String> toolKeys() {
    return List.of();
  }

  /** Any preview will do, as the service gets {@code dryRun} and every argument. */
  @Override
  public RequestFactory read(YamlNode tool, @Nullable PreviewArguments preview) {
    return this;
  }

  @Override
  public void check(Call call) {
    // Any call can be written as JSON.
  }

  @Override
  public PreparedRequest prepare(Call call, Traceparent span) {
    Map<String, Object> body = ContractJson.fields(call);
    body.put("args", call.args());
    var json = new RequestBody(service.contentType(), JsonBytes.of(body));
    return service.request("POST", service.url(), json, call, span, responses);
  }
}

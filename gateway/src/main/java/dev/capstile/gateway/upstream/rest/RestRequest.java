package dev.capstile.gateway.upstream.rest;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.declared.RequestFactory;
import dev.capstile.gateway.upstream.http.HttpService;
import dev.capstile.gateway.upstream.http.ResponseReader;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.gateway.upstream.template.JsonTemplate;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.SentArguments;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request that one REST tool makes of a call. */
final class RestRequest implements RequestFactory {
  private static final List<String> WITH_BODY = List.of("POST", "PUT", "PATCH");
  private static final List<String> WITHOUT_BODY = List.of("GET", "HEAD", "DELETE");

  private final HttpService service;
  private final String method;
  private final PathTemplate path;
  private final @Nullable JsonTemplate query;
  private final @Nullable JsonTemplate body;
  private final List<JsonTemplate> templates;
  private final Set<String> named = new HashSet<>();
  private final boolean remainderIsBody;
  private final boolean remainderIsQuery;
  private final ResponseReader responses;

  RestRequest(HttpService service, YamlNode tool, SecretSettings secrets) {
    this.service = service;
    method = method(tool.require("method"));
    path = new PathTemplate(service.url().path(), tool.require("path"));
    tool.entries("query"); // Refuses anything but a map.
    query = tool.find("query").map(JsonTemplate::new).orElse(null);
    body = tool.find("body").map(JsonTemplate::new).orElse(null);
    if (body != null && (method.equals("GET") || method.equals("HEAD"))) {
      throw tool.require("body").origin().error("a " + method + " has no body; use query");
    }
    remainderIsBody = body == null && WITH_BODY.contains(method);
    remainderIsQuery = body == null && query == null && !remainderIsBody;
    templates = Stream.concat(Stream.ofNullable(query), Stream.ofNullable(body)).toList();
    path.arguments().forEach(named::add);
    templates.forEach(template -> named.addAll(template.arguments()));
    responses =
        new ResponseReader(
            secrets.redactor(
                templates.stream().map(JsonTemplate::settings).collect(Collectors.joining())),
            false);
  }

  @Override
  public SentArguments sent() {
    return new SentArguments(named, remainderIsBody || remainderIsQuery);
  }

  @Override
  public Stream<TemplateSlot> textSlots() {
    return Stream.concat(path.slots(), templates.stream().flatMap(JsonTemplate::textSlots));
  }

  @Override
  public Stream<TemplateSlot> valueSlots() {
    return templates.stream().flatMap(JsonTemplate::valueSlots);
  }

  @Override
  public Map<String, @Nullable Object> forwarded(Map<String, @Nullable Object> args) {
    Map<String, @Nullable Object> remainder = new LinkedHashMap<>(args);
    remainder.keySet().removeAll(named);
    return remainderIsBody || remainderIsQuery ? remainder : Map.of();
  }

  @Override
  public PreparedRequest prepare(Call call, Traceparent span) throws Refusal {
    Map<String, @Nullable Object> remainder = forwarded(call.args());
    // Rails, Laravel and others would take it for the request's method.
    if (remainder.keySet().stream().anyMatch("_method"::equalsIgnoreCase)) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS, "argument '_method': it would change the request's method");
    }
    Object parameters = remainderIsQuery ? remainder : fill(query, call);
    Object content = remainderIsBody ? remainder : fill(body, call);
    if (content == null && WITH_BODY.contains(method)) {
      content = Map.of();
    }
    return service.request(
        method,
        service.url().at(path.fill(call), Query.of(Json.asObject(parameters))),
        content == null ? null : BodyEncoder.encode(service.contentType(), content),
        call,
        span,
        responses);
  }

  private static @Nullable Object fill(@Nullable JsonTemplate template, Call call) throws Refusal {
    return template == null ? null : template.fill(call);
  }

  private static String method(YamlNode node) {
    String method = node.text().toUpperCase(Locale.ROOT);
    if (!WITH_BODY.contains(method) && !WITHOUT_BODY.contains(method)) {
      throw node.origin().error("method must be GET, HEAD, POST, PUT, PATCH or DELETE");
    }
    return method;
  }
}

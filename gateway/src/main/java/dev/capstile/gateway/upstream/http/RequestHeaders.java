package dev.capstile.gateway.upstream.http;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.gateway.upstream.template.ForeignPlaceholders;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The headers of a server's requests: the configured ones and the contract's, never a caller's. */
final class RequestHeaders {
  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]*");
  private static final Pattern VALUE = Pattern.compile("[ -~]*");
  private static final String CONTENT_TYPE = "Content-Type";
  private static final List<String> FRAMING =
      List.of(
          "connection",
          "content-length",
          "transfer-encoding",
          "expect",
          "upgrade",
          "accept-encoding");

  private final Map<String, String> fixed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Field> contract = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final String contentType;

  RequestHeaders(YamlNode server, SecretSettings secrets) {
    String prefix = server.find("header_prefix").map(RequestHeaders::prefix).orElse("x-capstile-");
    contract.put(prefix + "actor-id", Field.ACTOR_ID);
    contract.put(prefix + "workspace-id", Field.WORKSPACE_ID);
    contract.put("Idempotency-Key", Field.IDEMPOTENCY_KEY);
    contract.put(Traceparent.KEY, Field.TRACE_ID);
    server.entries("headers").forEach((name, node) -> configure(name, node, secrets));
    fixed.putIfAbsent("Accept", "application/json, */*;q=0.5");
    contentType = requireNonNullElse(fixed.remove(CONTENT_TYPE), "application/json");
  }

  String contentType() {
    return contentType;
  }

  void forEachFixed(BiConsumer<String, String> header) {
    fixed.forEach(header);
  }

  void forEachOf(Call call, Traceparent span, BiConsumer<String, String> header) {
    contract.forEach(
        (name, field) -> {
          String value = call.get(field);
          if (field == Field.TRACE_ID) {
            header.accept(name, span.text());
          } else if (value != null) {
            header.accept(name, Percent.header(value));
          }
        });
  }

  private void configure(String name, YamlNode node, SecretSettings secrets) {
    ForeignPlaceholders.refuseInHeader(node);
    if (node.variables().areAllEmpty()) {
      return; // Or a bare "Bearer" would be sent.
    }
    String value = secrets.read(node).strip();
    if (name.isEmpty() || !NAME.matcher(name).matches() || !VALUE.matcher(value).matches()) {
      throw node.origin().error("write each header as 'Name: value', on one line and in ASCII");
    }
    if (contract.containsKey(name) || FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
      throw node.origin().error("the header " + name + " is the gate's own to set");
    }
    if (fixed.put(name, value) != null) {
      throw node.origin().error("the header " + name + " is given twice");
    }
  }

  private static String prefix(YamlNode node) {
    if (!NAME.matcher(node.text()).matches()) {
      throw node.origin().error("header_prefix must be the start of a header's name, like x-acme-");
    }
    return node.text();
  }
}

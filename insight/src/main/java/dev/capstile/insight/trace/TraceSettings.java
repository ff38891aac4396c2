package dev.capstile.insight.trace;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.service.http.HttpUrl;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The {@code tracing} section. Reading it loads nothing of OpenTelemetry. */
public record TraceSettings(HttpUrl endpoint, Map<String, String> headers, String serviceName) {
  private static final Pattern HEADER = Pattern.compile("[\\w.-]+:[ -~]*");

  /** Reads the section. No message quotes a value. */
  public static TraceSettings read(YamlNode section) {
    section.allowOnly("endpoint", "headers", "service_name");
    HttpUrl given = HttpUrl.read(section.require("endpoint"));
    Map<String, String> headers = new TreeMap<>();
    section
        .entries("headers")
        .forEach(
            (name, node) -> {
              String value = node.fixedText().strip();
              if (!HEADER.matcher(name + ":" + value).matches()) {
                throw node.origin()
                    .error("write each header as 'Name: value', on one line and in ASCII");
              }
              headers.put(name, value);
            });
    return new TraceSettings(
        given.path().length() <= 1 && given.query().isEmpty() ? given.at("/v1/traces", "") : given,
        headers,
        section.find("service_name").map(YamlNode::text).orElse("capstile"));
  }

  @Override
  public String toString() {
    return "tracing as " + serviceName; // The rest may be secret.
  }
}

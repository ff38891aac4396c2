package dev.capstile.insight.alert;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The shapes of a webhook's body. */
enum WebhookFormat {
  STANDARD,
  SLACK;

  /** Line breaks, and what can hide or reorder the text around it. */
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  static WebhookFormat read(YamlNode node) {
    return node.oneOf(List.of(values()), format -> format.name().toLowerCase(Locale.ROOT));
  }

  byte[] body(Alert alert) {
    return Json.MAPPER.writeValueAsBytes(
        switch (this) {
          case STANDARD -> standard(alert);
          case SLACK -> slack(alert);
        });
  }

  private record Payload(AlertType type, String timestamp, Data data) {}

  private record Data(@Nullable String agentId, long count, List<Map<String, String>> examples) {}

  private static Object standard(Alert alert) {
    return new Payload(
        alert.type(), alert.time(), new Data(alert.agentId(), alert.count(), alert.examples()));
  }

  /** An agent's text is only in plain-text blocks: never in {@code text}, which gets links. */
  private static Object slack(Alert alert) {
    String title = "Capstile: " + alert.type().title;
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s (%s%d since %s)"
            .formatted(
                title,
                alert.agentId() == null ? "" : "agent " + alert.agentId() + ", ",
                alert.count(),
                alert.time()));
    alert.examples().forEach(example -> lines.add(String.join("  ", example.values())));
    lines.add("To look into it: " + alert.type().command);
    return Map.of("text", title, "blocks", lines.stream().map(WebhookFormat::section).toList());
  }

  private static Map<String, Object> section(String line) {
    String text =
        UNSEEN
            .matcher(line)
            .replaceAll("?")
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return Map.of(
        "type", "section", "text", Map.of("type", "plain_text", "text", text, "emoji", false));
  }
}

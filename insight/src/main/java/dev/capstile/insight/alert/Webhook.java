package dev.capstile.insight.alert;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.service.http.HttpUrl;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where alerts go. Not a record, since only its name may be shown. */
public final class Webhook {
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");
  private static final Set<AlertType> CHOICES =
      EnumSet.complementOf(EnumSet.of(AlertType.WEBHOOK_TEST));

  /** A message for each answer would flood a chat. */
  private static final Set<AlertType> FOR_PEOPLE =
      EnumSet.complementOf(EnumSet.of(AlertType.WEBHOOK_TEST, AlertType.APPROVAL_ANSWERED));

  private final String name;
  final HttpUrl url;
  final WebhookFormat format;
  final WebhookSigner signer;
  final Set<AlertType> types;

  private Webhook(String name, YamlNode node) {
    this.name = name;
    this.url = HttpUrl.read(node.require("url"));
    this.format = node.find("format").map(WebhookFormat::read).orElse(WebhookFormat.STANDARD);
    this.signer = new WebhookSigner(node.list("secret"));
    this.types =
        node.find("types")
            .map(Webhook::types)
            .orElse(format == WebhookFormat.SLACK ? FOR_PEOPLE : CHOICES);
    if (format == WebhookFormat.STANDARD && !signer.hasKey()) {
      throw node.origin()
          .error(
              "this webhook needs a 'secret', or 'format: slack'; "
                  + WebhookSigner.HOW_TO_MAKE_ONE);
    }
  }

  static Webhook read(String name, YamlNode node) {
    if (!NAME.matcher(name).matches()) {
      throw node.origin().error("a webhook's name is up to 64 letters, digits, '.', '_' and '-'");
    }
    return new Webhook(name, node.allowOnly("url", "format", "secret", "types"));
  }

  public String name() {
    return name;
  }

  private static Set<AlertType> types(YamlNode list) {
    if (list.list().isEmpty()) {
      throw list.origin().error("'types' is empty; leave it out to get every alert");
    }
    return list.names().stream()
        .map(node -> node.oneOf(CHOICES, AlertType::code))
        .collect(Collectors.toSet());
  }
}

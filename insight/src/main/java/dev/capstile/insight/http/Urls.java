package dev.capstile.insight.http;

import dev.capstile.internal.config.YamlNode;
import java.net.URI;
import java.net.URISyntaxException;

/** Reads where something is sent. Such a URL is often a secret, so no message quotes it. */
public final class Urls {
  private static final int MAX_PORT = 65535;

  private Urls() {}

  /** An absolute HTTP or HTTPS URL. */
  public static URI read(YamlNode node) {
    try {
      var url = new URI(node.text().strip());
      if (url.getRawUserInfo() != null) {
        throw node.origin()
            .error("a name and password in the URL would not be sent; leave them out");
      }
      if (url.getHost() != null
          && url.getPort() <= MAX_PORT
          && String.valueOf(url.getScheme()).matches("(?i)https?")) {
        return url;
      }
    } catch (URISyntaxException quotesTheUrl) {
      // Reported below, without quoting the URL.
    }
    throw node.origin()
        .error("write a whole URL that starts with https:// or http://, with no space in it");
  }
}

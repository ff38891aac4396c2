package dev.capstile.insight.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.config.YamlNode;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs as Standard Webhooks says, once with each secret, so that one can replace another. */
final class WebhookSigner {
  static final String HOW_TO_MAKE_ONE = "make one with: echo whsec_$(openssl rand -base64 32)";

  private static final String HMAC = "HmacSHA256";
  private static final int MIN_BYTES = 24;
  private static final int MAX_BYTES = 64;

  private final List<SecretKeySpec> keys;

  WebhookSigner(List<YamlNode> secrets) {
    this.keys = secrets.stream().map(WebhookSigner::key).toList();
  }

  boolean hasKey() {
    return !keys.isEmpty();
  }

  /** The value of {@code webhook-signature}. */
  String sign(String id, long timestamp, byte[] body) {
    List<String> signatures = new ArrayList<>();
    try {
      for (SecretKeySpec key : keys) {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(key);
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        signatures.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
      }
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has " + HMAC, e);
    }
    return String.join(" ", signatures);
  }

  private static SecretKeySpec key(YamlNode secret) {
    String base64 = secret.text().strip().replaceFirst("^whsec_", "");
    try {
      byte[] key = Base64.getDecoder().decode(base64);
      if (key.length >= MIN_BYTES && key.length <= MAX_BYTES) {
        return new SecretKeySpec(key, HMAC);
      }
    } catch (IllegalArgumentException quotesTheSecret) {
      // Reported below, without quoting the secret.
    }
    throw secret
        .origin()
        .error("a secret is whsec_ and then 24 to 64 bytes in base64; " + HOW_TO_MAKE_ONE);
  }
}

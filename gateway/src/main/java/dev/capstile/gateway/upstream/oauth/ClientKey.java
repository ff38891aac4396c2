package dev.capstile.gateway.upstream.oauth;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The private key with which a client proves itself, in place of a secret. */
final class ClientKey {
  private ClientKey() {}

  /** Empty unless this is an RSA or EC key in PKCS #8. */
  static Optional<PrivateKey> parse(String pem) {
    for (String algorithm : List.of("EC", "RSA")) {
      try {
        byte[] der = Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
        return Optional.of(
            KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(der)));
      } catch (GeneralSecurityException | IllegalArgumentException _) {
        // It may be a key of the next kind.
      }
    }
    return Optional.empty();
  }

  /** The name of the JWS algorithm that goes with the key. */
  static String algorithm(PrivateKey key) {
    return key instanceof ECPrivateKey ec
        ? "ES" + Math.min(512, ec.getParams().getCurve().getField().getFieldSize())
        : "RS256";
  }
}

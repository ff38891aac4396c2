package dev.capstile.gateway.door.http.oidc;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.SignedJWT;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;

/** Checks EdDSA signatures with the JDK. Nimbus would need Google's Tink, and has no Ed448. */
record EdwardsSignatures(JWKSource<SecurityContext> keys) {
  /** What RFC 8410 puts before the bytes of a public key. */
  private static final Map<Curve, String> X509_PREFIX =
      Map.of(Curve.Ed25519, "302a300506032b6570032100", Curve.Ed448, "3043300506032b6571033a00");

  /** Whether one of the issuer's keys made the signature. */
  boolean verify(SignedJWT jwt) throws KeySourceException {
    JWKMatcher matcher =
        new JWKMatcher.Builder()
            .keyType(KeyType.OKP)
            .keyID(jwt.getHeader().getKeyID())
            .keyUses(KeyUse.SIGNATURE, null)
            .curves(X509_PREFIX.keySet())
            .build();
    return jwt.getHeader().getCriticalParams() == null
        && keys.get(new JWKSelector(matcher), null).stream()
            .map(JWK::toOctetKeyPair)
            .anyMatch(key -> signed(key, jwt));
  }

  private static boolean signed(OctetKeyPair key, SignedJWT jwt) {
    HexFormat hex = HexFormat.of();
    String prefix = Objects.requireNonNull(X509_PREFIX.get(key.getCurve()));
    var encoded = new X509EncodedKeySpec(hex.parseHex(prefix + hex.formatHex(key.getDecodedX())));
    try {
      var signature = Signature.getInstance("EdDSA");
      signature.initVerify(KeyFactory.getInstance("EdDSA").generatePublic(encoded));
      signature.update(jwt.getSigningInput());
      return signature.verify(jwt.getSignature().decode());
    } catch (GeneralSecurityException malformed) {
      return false;
    }
  }
}

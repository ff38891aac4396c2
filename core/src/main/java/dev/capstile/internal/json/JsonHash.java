package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Hashes JSON values by their {@linkplain CanonicalJson canonical spelling}. */
public final class JsonHash {
  /** Plain SHA-256. */
  public static final JsonHash SHA_256 = new JsonHash(null);

  private static final String HMAC = "HmacSHA256";

  private static final int KEY_ID_DIGITS = 8;

  private final @Nullable SecretKeySpec key;
  private final String keyId;

  /** Never used itself. A copy of it takes far less time than setting up another. */
  private volatile @Nullable Mac keyed;

  private JsonHash(@Nullable SecretKeySpec key) {
    this.key = key;
    this.keyId = of("key id").substring(0, KEY_ID_DIGITS);
  }

  /** HMAC-SHA-256, so that nobody without the key can guess a short value from its hash. */
  public static JsonHash keyed(String key) {
    return new JsonHash(new SecretKeySpec(key.getBytes(UTF_8), HMAC));
  }

  /** A new random key, as long as a SHA-256 hash, which is what RFC 2104 advises. */
  public static String newKey() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return HexFormat.of().formatHex(key);
  }

  /** A few hex digits that tell this key from others, and give nothing of it away. */
  public String keyId() {
    return keyId;
  }

  /** A 256-bit key for another purpose. No hash gives it away, as its input is never JSON. */
  public byte[] deriveKey(String purpose) {
    try {
      return newKeyed().doFinal(("key for " + purpose).getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** The hash in hex. */
  public String of(@Nullable Object value) {
    try {
      if (key == null) {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        CanonicalJson.inPieces(value, piece -> digest.update(piece.getBytes(UTF_8)));
        return HexFormat.of().formatHex(digest.digest());
      }
      Mac mac = copyOfKeyed();
      CanonicalJson.inPieces(value, piece -> mac.update(piece.getBytes(UTF_8)));
      return HexFormat.of().formatHex(mac.doFinal());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  private Mac copyOfKeyed() throws GeneralSecurityException {
    Mac original = keyed;
    if (original == null) {
      original = newKeyed();
      keyed = original;
    }
    try {
      return (Mac) original.clone();
    } catch (CloneNotSupportedException otherProvider) {
      return newKeyed();
    }
  }

  private Mac newKeyed() throws GeneralSecurityException {
    Mac mac = Mac.getInstance(HMAC);
    mac.init(requireNonNull(key, "this hash has no key"));
    return mac;
  }
}

package dev.capstile.gateway.upstream.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts values with AES-GCM, under a key that every process with the same ledger has. */
final class SignInCipher {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final SecureRandom random = new SecureRandom();
  private final SecretKey key;

  SignInCipher(JsonHash ledgerKey) {
    key = new SecretKeySpec(ledgerKey.deriveKey("sign-ins"), "AES");
  }

  /** The value as URL-safe text, which opens only under the same {@code label}. */
  String seal(String label, Object value) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    try {
      byte[] sealed =
          cipher(Cipher.ENCRYPT_MODE, nonce, label).doFinal(Json.MAPPER.writeValueAsBytes(value));
      byte[] both = ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
      return Base64.getUrlEncoder().withoutPadding().encodeToString(both);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java platform has AES-GCM", e);
    }
  }

  /** Empty if the text was changed, or was sealed under another key or label. */
  <T> Optional<T> open(String label, String text, Class<T> type) {
    try {
      byte[] both = Base64.getUrlDecoder().decode(text);
      if (both.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
        return Optional.empty();
      }
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(both, NONCE_BYTES), label);
      return Optional.of(
          Json.MAPPER.readValue(
              cipher.doFinal(both, NONCE_BYTES, both.length - NONCE_BYTES), type));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String label) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD(label.getBytes(UTF_8));
    return cipher;
  }
}

package dev.capstile.service.token;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.json.JsonHash;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The text of a token: a prefix for people and secret scanners, 256 random bits, and a checksum by
 * which other text is turned away without a look at the ledger.
 */
public final class TokenSecret {
  private static final String PREFIX = "capstile_";

  /** The prefix of what operators hold, which no agent's token can have. */
  static final String OPERATOR = PREFIX + "op_";

  private static final int RANDOM_BYTES = 32;

  private final String text;

  private TokenSecret(String text) {
    this.text = text;
  }

  static TokenSecret random() {
    return random(PREFIX);
  }

  static TokenSecret random(String prefix) {
    return new TokenSecret(withChecksum(prefix + Ids.random(RANDOM_BYTES)));
  }

  /** Empty if no token could be spelled so. */
  static Optional<TokenSecret> parse(String text) {
    return parse(PREFIX, text);
  }

  static Optional<TokenSecret> parse(String prefix, String text) {
    int end = prefix.length() + 2 * RANDOM_BYTES;
    return text.length() > end
            && text.startsWith(prefix)
            && text.equals(withChecksum(text.substring(0, end)))
        ? Optional.of(new TokenSecret(text))
        : Optional.empty();
  }

  /** The token itself, for its holder alone. */
  public String reveal() {
    return text;
  }

  /** A fast hash with no salt will do, as there is nothing to guess. */
  String hash() {
    return JsonHash.SHA_256.of(text);
  }

  @Override
  public String toString() {
    return PREFIX + "…";
  }

  private static String withChecksum(String body) {
    var checksum = new CRC32();
    checksum.update(body.getBytes(US_ASCII));
    return body + HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}

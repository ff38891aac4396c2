package dev.capstile.ledger.internal.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChainHead;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;

/**
 * An entry's hash: the SHA-256, in hex, of the hash before it and then its columns as a JSON array.
 * A database can spell that array itself, which makes verifying several times faster than fetching
 * each column. For one thread at a time.
 */
public final class EntryHashes {
  /** What the first entry of a chain follows. */
  static final String ORIGIN = "0".repeat(64);

  private static final ObjectWriter AS_SQL_SPELLS_IT =
      Json.MAPPER
          .writer()
          .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
          .without(JsonWriteFeature.ESCAPE_FORWARD_SLASHES);

  private final MessageDigest sha256;

  public EntryHashes() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  /** What is hashed of an entry: its columns, in order. */
  public static byte[] spell(List<@Nullable Object> columns) {
    return AS_SQL_SPELLS_IT.writeValueAsString(columns).getBytes(UTF_8);
  }

  /** The head of a chain after one more entry. */
  public ChainHead extend(ChainHead head, byte[] columns) {
    sha256.update(head.hash().getBytes(UTF_8));
    return new ChainHead(
        head.chain(), head.seq() + 1, HexFormat.of().formatHex(sha256.digest(columns)));
  }
}

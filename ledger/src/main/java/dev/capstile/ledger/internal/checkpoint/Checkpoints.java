package dev.capstile.ledger.internal.checkpoint;

import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.StoreException;
import dev.capstile.ledger.internal.chain.HeadLists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes and reads checkpoints. The signature covers the canonical JSON of all other members. */
public final class Checkpoints {
  private static final String FORMAT = "capstile-checkpoint-1";

  private final Path keyFile;
  private final Clock clock;

  public Checkpoints(Path keyFile, Clock clock) {
    this.keyFile = keyFile;
    this.clock = clock;
  }

  /** A checkpoint as one line of JSON. */
  public String sign(List<ChainHead> heads) {
    try {
      SigningKey key = SigningKey.readOrCreate(keyFile);
      Map<String, Object> checkpoint = new LinkedHashMap<>();
      checkpoint.put("format", FORMAT);
      checkpoint.put("time", AuditTime.format(clock.instant()));
      checkpoint.put("heads", heads);
      checkpoint.put("publicKey", key.publicKey());
      checkpoint.put("signature", key.sign(CanonicalJson.of(Json.freeze(checkpoint))));
      return Json.write(checkpoint);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw unusableKey(e);
    }
  }

  /** Why a checkpoint cannot be believed; empty if it can. */
  public Optional<String> findFault(Map<String, @Nullable Object> checkpoint) {
    Map<String, @Nullable Object> signed = new HashMap<>(checkpoint);
    if (!(signed.remove("signature") instanceof String signature
        && signed.get("publicKey") instanceof String publicKey
        && SigningKey.verifies(publicKey, CanonicalJson.of(signed), signature))) {
      return Optional.of("was edited: its signature does not match");
    }
    if (!FORMAT.equals(signed.get("format")) || heads(signed).isEmpty()) {
      return Optional.of("is not in the format " + FORMAT);
    }
    try {
      // An auditor has no key file, and must know the public key from elsewhere.
      return Files.isReadable(keyFile) && !SigningKey.read(keyFile).publicKey().equals(publicKey)
          ? Optional.of("was signed with another key than the one in " + keyFile)
          : Optional.empty();
    } catch (IOException e) {
      throw unusableKey(e);
    }
  }

  /** The heads in a checkpoint; empty if it has no well-formed list of them. */
  public static Optional<List<ChainHead>> heads(Map<String, @Nullable Object> checkpoint) {
    return HeadLists.parse(checkpoint.get("heads"));
  }

  private StoreException unusableKey(Exception cause) {
    return new StoreException("cannot use the checkpoint key " + keyFile + ": " + cause, cause);
  }
}

package dev.capstile.internal.writes;

import dev.capstile.internal.json.JsonHash;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a write by its caller, tool, document and arguments, so that a retry can be
 * recognised.
 *
 * <p>The arguments are hashed with the ledger's own key, never with {@code audit.hash_key}, so that
 * changing the configuration cannot make a retry look new. The text has three parts: the key's id,
 * a hash of all but the arguments, and the hash of the arguments.
 */
public final class WriteFingerprint {
  private static final int TARGET_DIGITS = 24;

  /** 128 bits: no two writes collide, even on purpose. Version 0.1.0 stored no more than these. */
  private static final int HASH_DIGITS = 32;

  private final List<@Nullable Object> target;
  private final String keyId;
  private final String targetHash;
  private final String text;
  private final Supplier<List<String>> formerArgsHashes;
  private @Nullable List<String> formerTexts;

  /**
   * Makes the fingerprint of one write.
   *
   * @param target the agent, actor, workspace, tool and document
   * @param formerArgsHashes what version 0.1.0 may have had in place of {@code argsHash}
   */
  public WriteFingerprint(
      List<@Nullable Object> target,
      String keyId,
      String argsHash,
      Supplier<List<String>> formerArgsHashes) {
    this.target = target;
    this.keyId = keyId;
    this.targetHash = JsonHash.SHA_256.of(target).substring(0, TARGET_DIGITS);
    this.text = keyId + targetHash + argsHash.substring(0, HASH_DIGITS);
    this.formerArgsHashes = formerArgsHashes;
  }

  /** As the ledger stores it. */
  public String text() {
    return text;
  }

  /** How the text of every fingerprint begins that was made with the same key. */
  String keyId() {
    return keyId;
  }

  /** Whether the stored fingerprint is certainly that of an equal write. */
  boolean matches(String stored) {
    return stored.length() == HASH_DIGITS ? formerTexts().contains(stored) : stored.equals(text);
  }

  /** Whether it was made with a key that is lost, and differs at most in the arguments. */
  boolean mayMatch(String stored) {
    return !stored.startsWith(keyId) && stored.startsWith(targetHash, keyId.length());
  }

  private List<String> formerTexts() {
    if (formerTexts == null) {
      formerTexts = formerArgsHashes.get().stream().map(this::formerText).toList();
    }
    return formerTexts;
  }

  private String formerText(String argsHash) {
    List<@Nullable Object> parts = new ArrayList<>(target);
    parts.add(argsHash);
    return JsonHash.SHA_256.of(parts).substring(0, HASH_DIGITS);
  }
}

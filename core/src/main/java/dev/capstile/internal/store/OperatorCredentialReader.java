package dev.capstile.internal.store;

import java.util.List;
import java.util.Optional;

/** Reads the operators' passes. Any method may throw {@link StoreException}. */
public interface OperatorCredentialReader {
  /** The pass whose secret has this hash. */
  Optional<OperatorCredential> byHash(String hash);

  /** Every pass, oldest first. */
  List<OperatorCredential> all();
}

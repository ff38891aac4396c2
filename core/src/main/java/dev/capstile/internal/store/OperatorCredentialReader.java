package dev.capstile.internal.store;

import java.util.List;
import java.util.Optional;

/** Reads the operators' credentials. Any method may throw {@link StoreException}. */
public interface OperatorCredentialReader {
  /** The credential whose secret has this hash. */
  Optional<OperatorCredential> byHash(String hash);

  /** Every credential, oldest first. */
  List<OperatorCredential> all();
}

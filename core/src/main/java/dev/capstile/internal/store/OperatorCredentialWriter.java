package dev.capstile.internal.store;

/** The operators' credentials during one commit. */
public interface OperatorCredentialWriter extends OperatorCredentialReader {
  /** Keeps a new credential under the hash of its secret. */
  void add(OperatorCredential credential, String hash);

  /** Ends a credential for good. */
  void revoke(String id, ChangedBy change);

  /** Erases the links and sessions that have expired. Keys stay, to be listed. */
  void eraseExpired();
}

package dev.capstile.internal.store;

/** The operators' passes during one commit. */
public interface OperatorCredentialWriter extends OperatorCredentialReader {
  /** Keeps a new pass under the hash of its secret. */
  void add(OperatorCredential credential, String hash);

  /** Ends a pass for good. */
  void revoke(String id, ChangedBy change);

  /** Erases the links and sessions that have expired. Keys stay, to be listed. */
  void eraseExpired();
}

package dev.capstile.gateway.upstream.pin;

/** What a gate has found in place of its lock file. */
public sealed interface LockFileState permits PinnedDefinitions, LockFileState.WithoutLock {
  /** What the audit calls these pins. */
  String label();

  /** The cases in which there is no lock to go by. */
  enum WithoutLock implements LockFileState {
    /** The pins in the ledger apply. */
    NONE,
    /** No pinned tool may run. */
    DAMAGED;

    @Override
    public String label() {
      return this == NONE ? "none" : "damaged";
    }
  }
}

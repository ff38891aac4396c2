package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.Verification;

/**
 * A record that a chain once passed through a head.
 *
 * @param name what messages call it, such as "a checkpoint"
 */
public record RecordedHead(ChainHead head, String name) {
  /** The finding for a chain that has another hash there. */
  public Verification.Tampered contradicted() {
    return Verification.Tampered.at(
        head.chain(), head.seq(), "differs from " + name + ": it or an earlier one was rewritten");
  }
}

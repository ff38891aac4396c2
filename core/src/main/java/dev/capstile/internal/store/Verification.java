package dev.capstile.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a check of the audit found. */
public sealed interface Verification {

  /**
   * Every chain is whole, from where it was pruned to its head.
   *
   * @param pruned how many entries are no longer in the ledger
   * @param archived how many of those were checked in archives
   * @param unchecked the checkpoints' heads that lie in pruned entries which no given archive holds
   */
  record Intact(List<ChainHead> heads, long pruned, long archived, List<ChainHead> unchecked)
      implements Verification {

    /** How many entries were checked in the ledger. */
    public long entries() {
      return heads.stream().mapToLong(ChainHead::seq).sum() - pruned;
    }
  }

  /**
   * The first thing that is wrong.
   *
   * @param entry null if the fault is not in one entry, as with an edited checkpoint
   */
  record Tampered(@Nullable EntryPosition entry, String message)
      implements Verification, ArchiveResult {
    /** A fault in one entry. */
    public static Tampered at(String chain, long seq, String finding) {
      var entry = new EntryPosition(chain, seq);
      return new Tampered(entry, entry + " " + finding);
    }
  }
}

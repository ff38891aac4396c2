package dev.capstile.internal.store;

import java.util.List;

/** What came of exporting entries to an archive, or of pruning them. Tampering stops either. */
public sealed interface ArchiveResult permits ArchiveResult.Done, Verification.Tampered {
  /**
   * So many entries were written, or removed.
   *
   * @param heldBy the calls whose entries had to stay, each of which keeps all later ones of its
   *     chain
   */
  record Done(long entries, List<String> heldBy) implements ArchiveResult {}
}

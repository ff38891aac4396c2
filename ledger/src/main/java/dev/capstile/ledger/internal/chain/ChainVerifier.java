package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.ledger.internal.sql.ParallelReads;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks every entry up to the heads in one snapshot of a ledger. It reads no summary. */
public final class ChainVerifier {
  /** Takes some 50 ms to check, beside which a connection of its own costs little. */
  private static final int RANGE_LENGTH = 16_384;

  private final Snapshots database;
  private final Sql sql;
  private final ProgressListener progress;
  private long checked;

  public ChainVerifier(Snapshots database, Sql sql, ProgressListener progress) {
    this.progress = progress;
    this.database = database;
    this.sql = sql;
  }

  /** Checks the chains, and that what is left of them passes through the recorded heads. */
  public Verification verify(List<RecordedHead> recordedHeads) throws SQLException {
    // First, since a view that was redefined can hide calls and leave every hash right.
    Optional<String> altered = database.findAlteredDefinition(sql);
    if (altered.isPresent()) {
      return new Tampered(null, "the definition of " + altered.get() + " was changed or removed");
    }
    List<ChainHead> heads = Chains.heads(sql);
    PrunePoints points = PrunePoints.recorded(sql);
    long pruned = 0;
    for (ChainHead head : heads) {
      long start = Chains.start(sql, head.chain()).seq();
      long point = points.of(head.chain()).seq();
      if (start > point) {
        return at(head, point + 1, "was removed, and no prune of it is recorded");
      }
      pruned += start;
    }
    var intact = new Intact(heads, pruned, 0, List.of());
    for (ChainHead head : heads) {
      Tampered broken = walk(head, intact.entries());
      if (broken != null) {
        return broken;
      }
    }
    if (sql.one("SELECT COUNT(*) FROM entries", row -> row.getLong(1)).orElseThrow()
        != intact.entries()) {
      return new Tampered(
          null,
          "there are entries outside every chain: they were added, or a head was changed or removed");
    }
    List<RecordedHead> all = new ArrayList<>(recordedHeads);
    points.all().forEach(point -> all.add(new RecordedHead(point, "the record of a prune")));
    for (RecordedHead recordedHead : all) {
      Tampered mismatch = compare(recordedHead, heads);
      if (mismatch != null) {
        return mismatch;
      }
    }
    return intact;
  }

  private @Nullable Tampered walk(ChainHead recorded, long total) throws SQLException {
    ChainHead head = Chains.start(sql, recorded.chain());
    var whole = new EntryRange(head.chain(), head.seq() + 1, recorded.seq());
    Iterator<Optional<VerifiedRange>> checks =
        ParallelReads.map(whole.split(RANGE_LENGTH), this::check);
    for (Iterator<EntryRange> ranges = whole.split(RANGE_LENGTH).iterator(); ranges.hasNext(); ) {
      EntryRange range = ranges.next();
      VerifiedRange verified = checks.next().orElse(null);
      if (verified == null || !verified.isWhole(head, range)) {
        // It had a later snapshot, from which a prune may have taken entries. Only ours can accuse.
        verified = VerifiedRange.check(database, sql, range);
      }
      if (!verified.start().equals(head)) {
        break;
      }
      checked += verified.end().seq() - head.seq();
      progress.at(checked, total);
      head = verified.end();
      if (verified.fault() != null) {
        return at(head, head.seq() + 1, verified.fault());
      }
    }
    String later = "SELECT seq FROM entries WHERE chain = ? AND seq > ? LIMIT 1";
    if (sql.one(later, row -> row.getLong(1), head.chain(), head.seq()).isPresent()) {
      boolean early = head.seq() < recorded.seq();
      return at(
          head, head.seq() + 1, early ? VerifiedRange.REMOVED : "was added after the chain's head");
    }
    if (head.seq() < recorded.seq()) {
      return at(head, head.seq() + 1, "was removed: the chain had " + recorded.seq() + " entries");
    }
    return head.equals(recorded) ? null : at(head, head.seq(), "does not match the chain's head");
  }

  private Optional<VerifiedRange> check(EntryRange range) {
    return database.read(own -> VerifiedRange.check(database, own, range));
  }

  private @Nullable Tampered compare(RecordedHead recordedHead, List<ChainHead> heads)
      throws SQLException {
    ChainHead seen = recordedHead.head();
    Optional<ChainHead> current =
        heads.stream().filter(head -> head.chain().equals(seen.chain())).findFirst();
    if (current.isEmpty()) {
      return at(
          seen,
          1,
          "is missing, with its whole chain: the ledger was emptied or swapped, or %s is of another ledger"
              .formatted(recordedHead.name()));
    }
    if (current.get().seq() < seen.seq()) {
      return at(
          seen,
          current.get().seq() + 1,
          "was removed: the tail was cut, and %s has %d entries"
              .formatted(recordedHead.name(), seen.seq()));
    }
    // The chain is whole, so only a pruned entry has no hash.
    Optional<String> hash = Chains.hashAt(sql, seen.chain(), seen.seq());
    return hash.isEmpty() || hash.get().equals(seen.hash()) ? null : recordedHead.contradicted();
  }

  private static Tampered at(ChainHead chain, long seq, String finding) {
    return Tampered.at(chain.chain(), seq, finding);
  }
}

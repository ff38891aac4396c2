package dev.capstile.ledger.internal.retention;

import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.PrunePoints;
import dev.capstile.ledger.internal.files.DiskSync;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Removes the entries that an archive holds. First one event says how far each chain may be cut.
 * Then each commit moves one chain's start a little towards that, and leaves a ledger that
 * verifies.
 */
public final class Pruner {
  /** Takes some ten milliseconds to delete, about as long as a full batch of calls to write. */
  private static final int BATCH = 512;

  /** The entries that may go next, which may be none, and the start that this leaves. */
  private record Step(long entries, ChainHead start, Optional<RetainedEntry> retained) {}

  private final Snapshots database;
  private final GroupCommit journal;
  private final ProgressListener progress;

  public Pruner(Snapshots database, GroupCommit journal, ProgressListener progress) {
    this.database = database;
    this.journal = journal;
    this.progress = progress;
  }

  /** As {@link Store#prune}. */
  public ArchiveResult prune(Path archive, String by, boolean alerting) {
    List<ArchivedRange> parts;
    try (ArchiveVerifier given = ArchiveVerifier.open(List.of(archive))) {
      sync(archive);
      // The whole ledger too, or pruning could carry off the evidence of tampering.
      if (given.verifyWith(database, List.of(), progress).orElseThrow(database::missing)
          instanceof Verification.Tampered tampered) {
        return tampered;
      }
      parts = given.parts();
    }
    PrunePoints points = database.require(PrunePoints::recorded);
    boolean advanced = false;
    for (ArchivedRange part : parts) {
      long point = points.of(part.chain()).seq();
      if (part.after().seq() > point) {
        return Verification.Tampered.at(
            part.chain(),
            point + 1,
            "is missing from " + archive + ", which starts after the last prune");
      }
      if (alerting) {
        requireSeenByAlerts(part.through());
      }
      advanced |= points.advance(part.through());
    }
    if (advanced) {
      journal.append(points.toEvent(by, String.valueOf(archive.getFileName())));
    }
    return sweep(points.all());
  }

  /** Cursors only move on, so one look will do. Before their first turn, alerts owe nothing. */
  private void requireSeenByAlerts(ChainHead through) {
    String query =
        """
        SELECT COALESCE((SELECT seq FROM alert_cursors WHERE chain = ?), 0)
        FROM alert_turns WHERE turn > 0
        """;
    long seen =
        database
            .require(sql -> sql.one(query, row -> row.getLong(1), through.chain()))
            .orElse(through.seq());
    if (seen < through.seq()) {
      throw new StoreException(
          "nothing was pruned, as alerts have yet to see "
              + new EntryPosition(through.chain(), seen + 1)
              + "; let serve, mcp or acp run for a moment, or take 'alerts' out of the configuration",
          null);
    }
  }

  private static void sync(Path archive) {
    if (!Files.isRegularFile(archive)) {
      throw new StoreException(archive + " must be a file, so that it outlasts the prune", null);
    }
    try {
      DiskSync.sync(archive);
    } catch (IOException e) {
      throw new StoreException("cannot sync the archive " + archive + ": " + e, e);
    }
  }

  /** Goes round the chains, since pruning an intent in one frees its outcome in another. */
  private ArchiveResult sweep(List<ChainHead> points) {
    long total = 0;
    for (ChainHead point : points) {
      total += point.seq() - database.require(sql -> Chains.start(sql, point.chain())).seq();
    }
    long done = 0;
    while (true) {
      long before = done;
      List<String> heldBy = new ArrayList<>();
      for (ChainHead point : points) {
        Step step = database.require(sql -> next(sql, point));
        while (step.entries() > 0) {
          remove(step);
          done += step.entries();
          progress.at(done, total);
          step = database.require(sql -> next(sql, point));
        }
        step.retained().map(RetainedEntry::callId).ifPresent(heldBy::add);
      }
      if (done == before || heldBy.isEmpty()) {
        return new ArchiveResult.Done(done, heldBy);
      }
    }
  }

  /** A snapshot will do, as an old entry that is not held never comes to be. */
  private static Step next(Sql sql, ChainHead point) throws SQLException {
    String chain = point.chain();
    ChainHead start = Chains.start(sql, chain);
    var batch = new EntryRange(chain, start.seq() + 1, Math.min(start.seq() + BATCH, point.seq()));
    Optional<RetainedEntry> retained =
        Stream.concat(
                RetainedEntry.open(sql, batch).stream(), RetainedEntry.outcome(sql, batch).stream())
            .min(Comparator.comparingLong(RetainedEntry::seq));
    long last = retained.map(held -> held.seq() - 1).orElse(batch.last());
    if (last <= start.seq()) {
      return new Step(0, start, retained);
    }
    String hash =
        Chains.hashAt(sql, chain, last)
            .orElseThrow(
                () ->
                    new SQLException(
                        new EntryPosition(chain, last)
                            + " is missing; run `capstile audit verify`"));
    return new Step(last - start.seq(), new ChainHead(chain, last, hash), retained);
  }

  private void remove(Step step) {
    ChainHead through = step.start();
    journal.runSql(
        table -> {
          // With no lower bound, PostgreSQL would pass over all that the earlier steps deleted.
          table.update(
              "DELETE FROM entries WHERE chain = ? AND seq > ? AND seq <= ?",
              through.chain(),
              through.seq() - step.entries(),
              through.seq());
          table.update(
              "DELETE FROM summaries WHERE chain = ? AND first_seq <= ?",
              through.chain(),
              through.seq());
          // Another prune may have got further.
          table.update(
              """
              INSERT INTO starts (chain, seq, hash) VALUES (?, ?, ?)
              ON CONFLICT (chain) DO UPDATE SET seq = excluded.seq, hash = excluded.hash
              WHERE excluded.seq > starts.seq
              """,
              through.chain(),
              through.seq(),
              through.hash());
        });
  }
}

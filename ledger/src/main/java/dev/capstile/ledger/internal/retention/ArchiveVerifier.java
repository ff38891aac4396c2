package dev.capstile.ledger.internal.retention;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Verification;
import dev.capstile.internal.store.Verification.Intact;
import dev.capstile.internal.store.Verification.Tampered;
import dev.capstile.ledger.internal.chain.ChainVerifier;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.RecordedHead;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Verifies some archives together with their ledger. The ends of each are checked against all the
 * others and the ledger, so they may overlap. With no gap, the ledger's heads vouch for them all.
 */
public final class ArchiveVerifier implements AutoCloseable {
  private final List<ArchiveReader> archives = new ArrayList<>();
  private long checked;

  private ArchiveVerifier() {}

  /**
   * Opens these files, which may be none.
   *
   * @throws StoreException if one cannot be read, or is no archive
   */
  public static ArchiveVerifier open(List<Path> files) {
    var all = new ArchiveVerifier();
    try {
      files.forEach(file -> all.archives.add(ArchiveReader.open(file)));
      return all;
    } catch (RuntimeException e) {
      all.close();
      throw e;
    }
  }

  /** Checks the ledger, the archives and the checkpoints' heads; empty if there is no ledger. */
  public Optional<Verification> verifyWith(
      Snapshots database, List<RecordedHead> signed, ProgressListener progress) {
    List<RecordedHead> recordedHeads = new ArrayList<>(signed);
    archives.stream().flatMap(ArchiveReader::ends).forEach(recordedHeads::add);
    return database.read(
        sql -> {
          Verification ledger = new ChainVerifier(database, sql, progress).verify(recordedHeads);
          if (!(ledger instanceof Intact intact)) {
            return ledger;
          }
          Optional<Tampered> fault = walk(recordedHeads, progress);
          return fault.isPresent() ? fault.get() : join(sql, intact, signed);
        });
  }

  List<ArchivedRange> parts() {
    return archives.stream().flatMap(archive -> archive.parts().stream()).toList();
  }

  @Override
  public void close() {
    archives.forEach(ArchiveReader::close);
  }

  private Optional<Tampered> walk(List<RecordedHead> recordedHeads, ProgressListener progress) {
    Map<EntryPosition, List<RecordedHead>> byEntry =
        recordedHeads.stream()
            .collect(Collectors.groupingBy(recordedHead -> recordedHead.head().position()));
    long total = ArchivedRange.entries(parts());
    Function<ChainHead, Optional<Tampered>> visit =
        head -> {
          if (++checked % Exporter.PAGE == 0) {
            progress.at(Math.min(checked, total), total);
          }
          return byEntry.getOrDefault(head.position(), List.of()).stream()
              .filter(recordedHead -> !recordedHead.head().equals(head))
              .findFirst()
              .map(RecordedHead::contradicted);
        };
    return archives.stream().flatMap(archive -> archive.walk(visit).stream()).findFirst();
  }

  /** Follows each chain back from the ledger's start, for as far as the archives reach. */
  private Verification join(Sql sql, Intact ledger, List<RecordedHead> signed) throws SQLException {
    List<ArchivedRange> latestFirst = new ArrayList<>(parts());
    latestFirst.sort(Comparator.comparingLong(part -> -part.through().seq()));
    Map<String, Long> reach = new HashMap<>();
    for (ChainHead head : ledger.heads()) {
      reach.put(head.chain(), Chains.start(sql, head.chain()).seq());
    }
    for (ArchivedRange part : latestFirst) {
      long reached = requireNonNull(reach.get(part.chain()));
      if (part.through().seq() < reached) {
        return Tampered.at(
            part.chain(),
            part.through().seq() + 1,
            "is in neither the ledger nor these archives; give also the one with the entries up to "
                + reached);
      }
      reach.put(part.chain(), Math.min(reached, part.after().seq()));
    }
    long beyondReach = reach.values().stream().mapToLong(Long::longValue).sum();
    List<ChainHead> unchecked =
        signed.stream()
            .map(RecordedHead::head)
            .filter(head -> head.seq() > 0 && head.seq() < requireNonNull(reach.get(head.chain())))
            .distinct()
            .toList();
    return new Intact(ledger.heads(), ledger.pruned(), ledger.pruned() - beyondReach, unchecked);
  }
}

package dev.capstile.ledger.internal.retention;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.EntryColumn;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.chain.PrunePoints;
import dev.capstile.ledger.internal.files.AtomicFile;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;

/** Copies old entries to a new archive. It only reads the ledger. */
public final class Exporter {
  /** Entries in one query, as a driver may hold a whole result in memory. */
  static final int PAGE = 1024;

  private static final List<String> MEMBERS =
      Stream.concat(EntryColumn.NAMES.stream(), Stream.of("hash")).toList();

  private final Snapshots database;
  private final ProgressListener progress;

  public Exporter(Snapshots database, ProgressListener progress) {
    this.database = database;
    this.progress = progress;
  }

  /** As {@link AuditReader#export}. */
  public ArchiveResult export(Instant before, Path archive) {
    try (AtomicFile temp = AtomicFile.of(archive, "an archive")) {
      return export(before, temp, archive);
    } catch (IOException | UncheckedIOException | JacksonException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new StoreException("cannot write the archive " + archive + ": " + cause, e);
    }
  }

  private ArchiveResult export(Instant before, AtomicFile temp, Path archive) throws IOException {
    boolean gzip = archive.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    ArchiveResult.Done written;
    try (OutputStream file = Files.newOutputStream(temp.path());
        JsonGenerator lines =
            Json.MAPPER
                .writer()
                .withRootValueSeparator("")
                .createGenerator(
                    gzip ? new GZIPOutputStream(file, ArchiveReader.GZIP_BUFFER) : file)) {
      written = database.require(sql -> write(sql, before, lines));
    }
    // Read back, so that what gets the name is known to verify, and not only meant to.
    try (ArchiveVerifier copy =
        ArchiveVerifier.open(written.entries() == 0 ? List.of() : List.of(temp.path()))) {
      if (copy.verifyWith(database, List.of(), progress).orElseThrow(database::missing)
          instanceof Verification.Tampered tampered) {
        return tampered;
      }
    }
    if (written.entries() > 0) {
      temp.publish();
    }
    return written;
  }

  private ArchiveResult.Done write(Sql sql, Instant before, JsonGenerator lines)
      throws SQLException {
    PrunePoints points = PrunePoints.recorded(sql);
    List<ArchivedRange> parts = new ArrayList<>();
    List<String> heldBy = new ArrayList<>();
    for (ChainHead head : Chains.heads(sql)) {
      String chain = head.chain();
      ChainHead point = points.of(chain);
      String young =
          "SELECT seq FROM entries WHERE chain = ? AND seq > ? AND time >= ? ORDER BY seq LIMIT 1";
      long old =
          sql.one(young, row -> row.getLong(1) - 1, chain, point.seq(), AuditTime.format(before))
              .orElse(head.seq());
      Optional<RetainedEntry> retained =
          RetainedEntry.open(sql, new EntryRange(chain, point.seq() + 1, old));
      retained.map(RetainedEntry::callId).ifPresent(heldBy::add);
      long last = retained.map(held -> held.seq() - 1).orElse(old);
      if (last > point.seq()) {
        parts.add(
            new ArchivedRange(
                point, new ChainHead(chain, last, Chains.hashAt(sql, chain, last).orElse(""))));
      }
    }
    lines.writeRaw(ArchivedRange.header(parts) + "\n");
    long total = ArchivedRange.entries(parts);
    long done = 0;
    for (ArchivedRange part : parts) {
      for (EntryRange page : part.range().split(PAGE).toList()) {
        write(sql, page, lines);
        done += page.size();
        progress.at(done, total);
      }
    }
    return new ArchiveResult.Done(total, heldBy);
  }

  private static void write(Sql sql, EntryRange page, JsonGenerator lines) throws SQLException {
    String query =
        "SELECT %s FROM entries WHERE chain = ? AND seq BETWEEN ? AND ? ORDER BY seq"
            .formatted(String.join(", ", MEMBERS));
    try (ResultSet row = sql.query(query, page.chain(), page.first(), page.last())) {
      while (row.next()) {
        lines.writeStartObject();
        for (int i = 0; i < MEMBERS.size(); i++) {
          Object value = row.getObject(i + 1);
          if (value instanceof Number number) {
            lines.writeNumberProperty(MEMBERS.get(i), number.longValue());
          } else if (value != null) {
            lines.writeStringProperty(MEMBERS.get(i), value.toString());
          }
        }
        lines.writeEndObject().writeRaw('\n');
      }
    }
  }
}

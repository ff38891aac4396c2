package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Adds entries to a ledger's chain, and says where its chains end. */
public final class Chains {
  private static final String INSERT =
      "INSERT INTO entries (%s, hash) VALUES (%s?)"
          .formatted(String.join(", ", EntryColumn.NAMES), "?, ".repeat(EntryColumn.NAMES.size()));

  private Chains() {}

  /** The heads as their writers left them, in order of name. */
  public static List<ChainHead> heads(Sql sql) throws SQLException {
    return sql.list(
        "SELECT chain, seq, hash FROM chains ORDER BY chain",
        row -> new ChainHead(row.getString(1), row.getLong(2), row.getString(3)));
  }

  /**
   * Appends to a chain that no other commit is adding to. It goes on from the recorded head, not
   * from the last row, so that new entries never cover the gap left by removed ones.
   */
  public static void append(Sql sql, String chain, Instant now, List<EntryRow> rows)
      throws SQLException {
    ChainHead head =
        sql.one(
                "SELECT seq, hash FROM chains WHERE chain = ?",
                row -> new ChainHead(chain, row.getLong(1), row.getString(2)),
                chain)
            .orElse(origin(chain));
    String time = AuditTime.format(now);
    var hashes = new EntryHashes();
    List<@Nullable Object[]> inserts = new ArrayList<>(rows.size());
    for (EntryRow row : rows) {
      List<@Nullable Object> columns = row.after(head, time);
      head = hashes.extend(head, EntryHashes.spell(columns));
      columns.add(head.hash());
      inserts.add(columns.toArray());
    }
    sql.updateAll(INSERT, inserts);
    sql.update(
        """
        INSERT INTO chains (chain, seq, hash) VALUES (?, ?, ?)
        ON CONFLICT (chain) DO UPDATE SET seq = excluded.seq, hash = excluded.hash
        """,
        head.chain(),
        head.seq(),
        head.hash());
  }

  /** What the first entry that is left of a chain follows. */
  public static ChainHead start(Sql sql, String chain) throws SQLException {
    String query = "SELECT seq, hash FROM starts WHERE chain = ?";
    return sql.one(query, row -> new ChainHead(chain, row.getLong(1), row.getString(2)), chain)
        .orElse(origin(chain));
  }

  /** The stored hash of an entry, or of the chain's start. */
  public static Optional<String> hashAt(Sql sql, String chain, long seq) throws SQLException {
    ChainHead start = start(sql, chain);
    String query = "SELECT hash FROM entries WHERE chain = ? AND seq = ?";
    return seq == start.seq()
        ? Optional.of(start.hash())
        : sql.one(query, row -> row.getString(1), chain, seq);
  }

  static ChainHead origin(String chain) {
    return new ChainHead(chain, 0, EntryHashes.ORIGIN);
  }

  /** A name for a new chain. It is no secret; it only tells one chain from another. */
  public static String newName() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }
}

package dev.capstile.internal.operations;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditRow;
import dev.capstile.internal.store.AuditedCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * Calls and events together, for a reader that must see each exactly once. Every line has the
 * cursor from which to go on after it. For one thread at a time.
 */
public final class AuditStream {
  /** An event or a call's outcome, and the cursor of whoever has handled it. */
  public record Line(AuditRow row, AuditCursor cursor) {
    /** The row's JSON, led by {@code record} and {@code cursor}. */
    public String toJson() {
      return "{\"record\":\"%s\",\"cursor\":%s,%s"
          .formatted(
              row instanceof AuditedCall ? "call" : "event",
              Json.write(cursor.text()),
              row.toJson().substring(1));
    }
  }

  private final AuditReader audit;
  private final AuditPages<AuditRow> rows;
  private AuditCursor cursor;

  /** Starts at the oldest entry that is kept. */
  public AuditStream(AuditReader audit, AuditFilter filter) {
    this.audit = audit;
    this.rows = audit.everything(filter);
    this.cursor = audit.pruned();
  }

  /** Skips all but the last {@code count} lines. */
  public void skipToLast(int count) {
    cursor = past(rows.beforeLast(count));
  }

  /**
   * Goes on after the line that had this cursor.
   *
   * @throws IllegalArgumentException if no line of this ledger had it; the message may be shown
   */
  public AuditStream resumeAfter(String text) {
    AuditCursor given = AuditCursor.parse(text.strip());
    AuditCursor ends = rows.beforeLast(0);
    AuditCursor pruned = audit.pruned();
    if (given.read().keySet().stream()
        .anyMatch(chain -> given.in(chain) > Math.max(ends.in(chain), pruned.in(chain)))) {
      throw new IllegalArgumentException(
          "the cursor lies past the end of the audit: it is another ledger's, or this one was restored from a backup");
    }
    cursor = given;
    return this;
  }

  /**
   * The next lines; fewer than {@code limit} only if there are no more yet.
   *
   * @throws IllegalArgumentException if some were pruned unread; the message may be shown
   */
  public List<Line> next(int limit) {
    AuditPages.Page<AuditRow> page = rows.page(cursor, limit);
    // After the page, so that a prune which comes while it is read cannot go unnoticed.
    AuditCursor pruned = audit.pruned();
    if (pruned.read().keySet().stream().anyMatch(chain -> pruned.in(chain) > cursor.in(chain))) {
      throw new IllegalArgumentException(
          "entries after the cursor were pruned; read them in the archive, and then go on from the cursor "
              + past(pruned).text());
    }
    List<Line> lines = new ArrayList<>();
    for (AuditRow row : page.rows()) {
      cursor = cursor.at(row.position());
      lines.add(new Line(row, cursor));
    }
    cursor = page.next();
    return lines;
  }

  /** Where the next lines will start. */
  public AuditCursor cursor() {
    return cursor;
  }

  /** The cursor, moved on in each chain in which the other one is ahead. */
  private AuditCursor past(AuditCursor other) {
    var later = new HashMap<>(cursor.read());
    other.read().forEach((chain, seq) -> later.merge(chain, seq, Math::max));
    return new AuditCursor(later);
  }
}

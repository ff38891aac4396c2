package dev.capstile.internal.store;

import java.util.List;
import java.util.function.Consumer;

/**
 * A selection from the audit, read a page at a time. It holds nothing open between pages. Each
 * chain keeps its order, and the chains are merged by time.
 */
public interface AuditPages<T> {
  /** Enough rows to hide the cost of a query, and few enough to hold whatever their size. */
  int PAGE_SIZE = 500;

  /**
   * Some rows of a listing.
   *
   * @param next where to go on, now or once more has been recorded
   */
  record Page<T>(List<T> rows, AuditCursor next) {}

  /** The first {@code limit} rows after a cursor; fewer only if there are no more yet. */
  Page<T> page(AuditCursor after, int limit);

  /** The cursor after which only the last {@code count} rows remain. */
  AuditCursor beforeLast(int count);

  /**
   * Hands over every row. Progress counts from the first page's end, as the start may be pruned.
   */
  default void forEach(Consumer<? super T> reader, ProgressListener progress) {
    Page<T> page = page(AuditCursor.START, PAGE_SIZE);
    long start = page.next().entries();
    long total = beforeLast(0).entries() - start;
    page.rows().forEach(reader);
    while (page.rows().size() == PAGE_SIZE) {
      page = page(page.next(), PAGE_SIZE);
      page.rows().forEach(reader);
      progress.at(Math.min(page.next().entries() - start, total), total);
    }
  }

  /** Hands over every row after a cursor, and returns where to go on later. */
  default AuditCursor forEach(AuditCursor after, Consumer<? super T> reader) {
    AuditCursor next = after;
    Page<T> page;
    do {
      page = page(next, PAGE_SIZE);
      page.rows().forEach(reader);
      next = page.next();
    } while (page.rows().size() == PAGE_SIZE);
    return next;
  }
}

package dev.capstile.ledger.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.LockKey;
import dev.capstile.ledger.internal.chain.StoredText;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL inside one caller's work. Times are stored as milliseconds since 1970. */
public final class SqlTable {

  /** The database failed, which ends the whole commit. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SQLException reason;

    private Failure(SQLException reason) {
      super(reason);
      this.reason = reason;
    }

    /** What the database said. */
    public SQLException reason() {
      return reason;
    }
  }

  private final CommitBatch batch;
  private boolean written;

  public SqlTable(CommitBatch batch) {
    this.batch = batch;
  }

  /** Whether the work has changed a row. */
  public boolean isWritten() {
    return written;
  }

  Instant now() {
    return batch.now();
  }

  PrefetchedIntents prefetched() {
    return batch.prefetched;
  }

  /** Keeps other commits from all of a table, or of a group of tables, until this one ends. */
  public SqlTable whole(String name) {
    lock(LockKey.Kind.TABLE.of(name));
    return this;
  }

  /** Takes a lock. What it guards is read only after this. */
  void lock(LockKey lockKey) {
    attempt(sql -> batch.lock(Stream.of(lockKey)));
  }

  /** Rows that name their own locks, as they are once those are held. */
  <T> List<T> listLocked(
      Function<T, LockKey> lockKey,
      String text,
      Sql.RowReader<T> reader,
      @Nullable Object... values) {
    while (true) {
      List<T> rows = list(text, reader, values);
      if (!attempt(sql -> batch.lock(rows.stream().map(lockKey)))) {
        return rows;
      }
    }
  }

  /** Changes the row with this id, perhaps in one round trip with like changes of other rows. */
  void updateLater(String row, String text, @Nullable Object... values) {
    written = true;
    try {
      batch.updateLater(row, text, stored(values));
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }

  /** Returns the number of rows changed. */
  public int update(String text, @Nullable Object... values) {
    written = true;
    return attempt(
        sql -> {
          batch.send();
          return sql.update(text, stored(values));
        });
  }

  <T> List<T> list(String text, Sql.RowReader<T> reader, @Nullable Object... values) {
    return attempt(
        sql -> {
          batch.send();
          return sql.list(text, reader, stored(values));
        });
  }

  public <T> Optional<T> one(String text, Sql.RowReader<T> reader, @Nullable Object... values) {
    return list(text, reader, values).stream().findFirst();
  }

  static String text(ResultSet row, String column) throws SQLException {
    return requireNonNull(optionalText(row, column), column);
  }

  static @Nullable String optionalText(ResultSet row, String column) throws SQLException {
    String stored = row.getString(column);
    return stored == null ? null : StoredText.decode(stored);
  }

  /** Null also where the column is missing, as in an older ledger that is only being read. */
  static @Nullable String addedText(ResultSet row, String column) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    for (int i = columns.getColumnCount(); i > 0; i--) {
      if (columns.getColumnLabel(i).equals(column)) {
        return optionalText(row, column);
      }
    }
    return null;
  }

  /** As {@link #addedText}, for a JSON array of texts. */
  static @Nullable List<String> addedTexts(ResultSet row, String column) throws SQLException {
    String json = addedText(row, column);
    return json == null ? null : List.of(Json.MAPPER.readValue(json, String[].class));
  }

  static Instant time(ResultSet row, String column) throws SQLException {
    return requireNonNull(optionalTime(row, column), column);
  }

  /** From the columns {@code created_by} and {@code created_at}. */
  static ChangedBy created(ResultSet row) throws SQLException {
    return new ChangedBy(text(row, "created_by"), time(row, "created_at"));
  }

  /** From the columns {@code revoked_by} and {@code revoked_at}. */
  static @Nullable ChangedBy revoked(ResultSet row) throws SQLException {
    String by = optionalText(row, "revoked_by");
    return by == null ? null : new ChangedBy(by, time(row, "revoked_at"));
  }

  static @Nullable Instant optionalTime(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
  }

  private <T> T attempt(Sql.Work<T> work) {
    try {
      return work.run(batch.sql);
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }

  private static @Nullable Object[] stored(@Nullable Object[] values) {
    @Nullable Object[] stored = values.clone();
    for (int i = 0; i < stored.length; i++) {
      if (stored[i] instanceof Instant time) {
        stored[i] = time.toEpochMilli();
      } else if (stored[i] instanceof String text) {
        stored[i] = StoredText.encode(text);
      }
    }
    return stored;
  }
}

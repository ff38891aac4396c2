package dev.capstile.ledger.internal.sql;

/** The connection through which one process commits. For one thread at a time. */
public interface SqlWriter extends AutoCloseable {

  /**
   * Runs {@code work} as one serializable transaction, and returns once that is durable. A failure
   * leaves the writer ready for another try.
   *
   * @throws StoreException if the work is not known to be durable
   */
  <T> T commit(Sql.Work<T> work);

  /**
   * Looks for damage that only some commits would meet. Any thread may call it.
   *
   * @throws StoreException if there is some
   */
  default void requireSound() {}

  @Override
  void close();
}

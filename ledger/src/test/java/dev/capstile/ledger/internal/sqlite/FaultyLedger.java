package dev.capstile.ledger.internal.sqlite;

import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sql.SqlWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A real SQLite ledger in which chosen operations fail. Each statement of a commit is an operation.
 * The commit itself is two: one fails before it is durable, and one after.
 */
public final class FaultyLedger {
  private final IntPredicate fails;
  private final AtomicInteger operations = new AtomicInteger();

  /** Operations are numbered from 1. */
  public FaultyLedger(IntPredicate fails) {
    this.fails = fails;
  }

  /** How many operations have been tried. */
  public int operations() {
    return operations.get();
  }

  /** Even work that nobody waits for is committed at once, so a number names one operation. */
  public Store open(Path path, Clock clock) {
    var file = new SqliteFile(path);
    var store =
        SqliteStore.open(
            file, new FaultyWriter(SqliteWriter.open(file, SqliteStore.BUSY_TIMEOUT)), clock);
    Journal inStep =
        new Journal() {
          @Override
          public <T> CompletableFuture<T> submit(Function<Transaction, T> work) {
            CompletableFuture<T> result = store.journal().submit(work);
            result.exceptionally(failure -> null).join();
            return result;
          }
        };
    return proxy(
        Store.class,
        (self, method, args) ->
            method.getName().equals("journal") ? inStep : forward(store, method, args));
  }

  private void operate() throws SQLException {
    int number = operations.incrementAndGet();
    if (fails.test(number)) {
      throw new SQLException("operation " + number + " was made to fail");
    }
  }

  private final class FaultyWriter implements SqlWriter {
    private final SqlWriter real;

    FaultyWriter(SqlWriter real) {
      this.real = real;
    }

    @Override
    public <T> T commit(Sql.Work<T> work) {
      T result = real.commit(sql -> runUncommitted(work, new Sql(faulty(connectionOf(sql)))));
      try {
        operate();
      } catch (SQLException e) {
        throw new StoreException(e.getMessage(), e);
      }
      return result;
    }

    private <T> T runUncommitted(Sql.Work<T> work, Sql sql) throws SQLException {
      try {
        T result = work.run(sql);
        operate();
        return result;
      } finally {
        sql.forgetStatements();
      }
    }

    @Override
    public void close() {
      real.close();
    }
  }

  private Connection faulty(Connection real) {
    return proxy(
        Connection.class,
        (self, method, args) -> {
          Object result = forward(real, method, args);
          return result instanceof PreparedStatement statement ? faulty(statement) : result;
        });
  }

  private PreparedStatement faulty(PreparedStatement real) {
    return proxy(
        PreparedStatement.class,
        (self, method, args) -> {
          if (method.getName().startsWith("execute")) {
            operate();
          }
          return forward(real, method, args);
        });
  }

  static Connection connectionOf(Sql sql) {
    var field =
        ReflectionSupport.findFields(
                Sql.class, it -> it.getType() == Connection.class, HierarchyTraversalMode.TOP_DOWN)
            .getFirst();
    return (Connection)
        ReflectionSupport.tryToReadFieldValue(field, sql).getOrThrow(IllegalStateException::new);
  }

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            FaultyLedger.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  static Object forward(Object target, Method method, Object[] args) throws Throwable {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}

package dev.capstile.ledger.internal.sqlite;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sqlite.SQLiteConfig;

/** Entries to record, and ways to look at a ledger from outside. */
public final class LedgerFixtures {
  private LedgerFixtures() {}

  public static Store open(Path file) {
    return SqliteStore.open(file, Clock.systemUTC());
  }

  /** A call in which every text is {@code text}. */
  public static CallRecord call(String text) {
    Map<Field, String> fields = new EnumMap<>(Field.class);
    EnumSet.allOf(Field.class).forEach(field -> fields.put(field, text));
    return new CallRecord(
        text, text, text, text, text, text, fields, false, text, Map.of(text, text));
  }

  public static RecordedOutcome ending(String outcome) {
    return new RecordedOutcome(outcome, null, Duration.ofMillis(2), Map.of());
  }

  public static ChainEntry answered(String id) {
    return new ChainEntry.Answered(call(id), ending("success"));
  }

  public static Function<Transaction, String> appending(String id) {
    return transaction -> {
      transaction.append(answered(id));
      return id;
    };
  }

  /** Opens a ledger, records these calls, and closes it. */
  public static Path record(Path file, String... ids) {
    try (Store store = open(file)) {
      Stream.of(ids).forEach(id -> store.journal().append(answered(id)));
    }
    return file;
  }

  public static List<String> callIds(Ledger ledger) {
    List<String> ids = new ArrayList<>();
    ledger.forEachCall(call -> ids.add(call.callId()));
    return ids;
  }

  /** Another process, whose arguments are the ledger's file and one more. */
  static Process startJava(Class<?> main, Path file, String argument) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-Dorg.sqlite.tmpdir=" + file.getParent(),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            file.toString(),
            argument)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  public static AuditReader reader(Path file) {
    return SqliteStore.readers(file, Clock.systemUTC()).audit();
  }

  public static Sql connect(Path file) throws SQLException {
    return new Sql(new SQLiteConfig().createConnection("jdbc:sqlite:" + file));
  }

  public static void edit(Path file, String script) throws SQLException {
    try (Sql sql = connect(file)) {
      sql.script(script);
    }
  }
}

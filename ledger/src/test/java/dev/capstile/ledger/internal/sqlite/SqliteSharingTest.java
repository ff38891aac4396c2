package dev.capstile.ledger.internal.sqlite;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.answered;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.callIds;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.open;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("process")
class SqliteSharingTest {
  private static final int CALLS_EACH = 100;

  @TempDir Path folder;
  final List<Process> children = new ArrayList<>();

  @AfterEach
  void endChildren() {
    children.forEach(Process::destroyForcibly);
  }

  @Test
  void processesAndThreadsThatStartTogetherShareOneWholeChain() throws Exception {
    Path file = folder.resolve("ledger.db");
    List<Process> writers = List.of(start(file, "first"), start(file, "second"));
    for (Process writer : writers) {
      assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("ready");
    }
    for (Process writer : writers) {
      writer.getOutputStream().close();
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      Callable<Path> third = () -> record(file, ids("third"));
      Callable<Path> fourth = () -> record(file, ids("fourth"));
      for (Future<Path> done : threads.invokeAll(List.of(third, fourth))) {
        done.get();
      }
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }

    try (Store store = open(file)) {
      assertThat(callIds(store)).hasSize(4 * CALLS_EACH).doesNotHaveDuplicates();
      assertThat(store.findTampering()).isEmpty();
    }
  }

  @Test
  void aStuckProcessFailsOthersCommitsUntilItIsKilledAndLosesNothingItCommitted() throws Exception {
    var file = new SqliteFile(record(folder.resolve("ledger.db")));
    Process stuck = start(file.path(), "stuck");
    assertThat(stuck.inputReader(UTF_8).readLine()).isEqualTo("ready");

    var writer = SqliteWriter.open(file, Duration.ofMillis(300));
    try (Store store = SqliteStore.open(file, writer, Clock.systemUTC())) {
      assertThatThrownBy(() -> store.journal().append(answered("refused")))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("stopped or stuck");
      stuck.toHandle().destroyForcibly();
      stuck.waitFor();
      store.journal().append(answered("after"));

      assertThat(callIds(store)).containsExactly("committed", "after");
      assertThat(store.findTampering()).isEmpty();
    }
  }

  private Process start(Path file, String role) throws IOException {
    Process child = LedgerFixtures.startJava(Child.class, file, role);
    children.add(child);
    return child;
  }

  private static String[] ids(String writer) {
    return IntStream.range(0, CALLS_EACH).mapToObj(i -> writer + i).toArray(String[]::new);
  }

  /** Another process: writes when its input ends, or until then is stuck within a commit. */
  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      Path file = Path.of(args[0]);
      if (args[1].equals("stuck")) {
        Journal journal = open(file).journal();
        journal.append(answered("committed"));
        journal.commit(LedgerFixtures.appending("uncommitted").andThen(id -> awaitEndOfInput()));
      } else {
        record(file.resolveSibling(args[1] + "-warm-up.db"));
        awaitEndOfInput();
        record(file, ids(args[1]));
      }
    }

    private static int awaitEndOfInput() {
      System.out.println("ready");
      try {
        return System.in.read();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

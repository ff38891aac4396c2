package dev.capstile.ledger.internal.chain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A chain is checked in stretches of 16,384 entries, whose seams must hide nothing. */
class LongChainTest {
  private static final long ENTRIES = 16_390;

  @TempDir static Path shared;
  @TempDir Path folder;

  @BeforeAll
  static void record() {
    var event = new ChainEntry.Event("noted", null, "someone", Map.of());
    try (Store store = LedgerFixtures.open(shared.resolve("ledger.db"))) {
      store
          .journal()
          .run(ledger -> LongStream.range(0, ENTRIES).forEach(i -> ledger.append(event)));
    }
  }

  @Test
  void progressRisesToTheLastEntry() {
    List<Long> heard = new ArrayList<>();
    Verification found =
        LedgerFixtures.reader(shared.resolve("ledger.db"))
            .verify(List.of(), (done, total) -> heard.add(total - done));

    assertThat(found).isInstanceOf(Verification.Intact.class);
    assertThat(heard).containsExactly(6L, 0L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM entries WHERE seq = 16384                    | entry 16384 .* removed or moved
          DELETE FROM entries WHERE seq = 16385                    | entry 16385 .* removed or moved
          UPDATE entries SET hash = upper(hash) WHERE seq = 16384  | entry 16384 .* changed or moved
          UPDATE entries SET tool = 1 WHERE seq IN (9, 16386)      | entry 9 .* changed or moved
          UPDATE chains SET seq = 16384                            | entry 16385 .* added after.*
          UPDATE chains SET seq = 1e18                             | entry 16391 .* removed: .*
          """)
  void theFirstFaultIsNamedOnEitherSideOfASeam(String script, String finding) throws Exception {
    Path file = Files.copy(shared.resolve("ledger.db"), folder.resolve("ledger.db"));
    LedgerFixtures.edit(file, script);

    assertThat(((Verification.Tampered) LedgerFixtures.reader(file).verify(List.of())).message())
        .matches(finding);
  }
}

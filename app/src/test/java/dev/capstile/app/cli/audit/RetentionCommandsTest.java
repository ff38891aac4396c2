package dev.capstile.app.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionCommandsTest {
  @TempDir Path folder;
  Path archive;

  @BeforeEach
  void recordAnOldEventAndANewOne() throws IOException {
    Files.writeString(folder.resolve("capstile.yaml"), "version: 1\n");
    archive = folder.resolve("old.jsonl.gz");
    record(Instant.parse("2020-03-01T10:00:00Z"));
    Files.writeString(folder.resolve("kept"), audit("checkpoint").out());
    record(Instant.parse("2020-03-02T10:00:00Z"));
    record(Instant.now());
  }

  @Test
  void onlyOldEntriesGoAndThePruneIsAnEvent() {
    assertThat(audit("export", "--before", "90d", archive, "--json").json())
        .containsEntry("entries", 2);
    assertThat(audit("prune", archive).out()).startsWith("entries pruned: 2");
    assertThat(audit("prune", archive).out()).startsWith("nothing to prune");

    assertThat(audit("--events").out())
        .doesNotContain("2020-03")
        .containsOnlyOnce("entries_pruned");
    assertThat(audit("verify", "--json").json())
        .containsEntry("ok", true)
        .containsEntry("pruned", 2);
    assertThat(audit("export", "--before", "90d", folder.resolve("none")).out())
        .startsWith("nothing");
    assertThat(folder.resolve("none")).doesNotExist();
  }

  @Test
  void aCheckpointBeforeTheCutIsUndecidedWithoutTheArchive() {
    audit("export", "--before", "90d", archive);
    audit("prune", archive);

    CliRun alone = audit("verify", "--checkpoint", folder.resolve("kept"));
    assertThat(alone.code()).isEqualTo(4);
    assertThat(alone.out()).startsWith("undecided").contains("entry 1 ", "--archive");
    assertThat(audit("verify", "--checkpoint", folder.resolve("kept"), "--archive", archive).code())
        .isZero();
  }

  @Test
  void anArchiveVerifiesHoweverItWasSavedButNotIfItsEndIsLost() throws IOException {
    audit("export", "--before", "90d", archive);
    audit("prune", archive);
    byte[] packed = Files.readAllBytes(archive);
    String text;
    try (var in = new GZIPInputStream(Files.newInputStream(archive))) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    assertThat(text.lines()).hasSize(3).allMatch(line -> line.startsWith("{"));

    for (byte[] saved :
        List.of(
            packed,
            ("\uFEFF" + text.replace("\n", "\r\n\r\n")).getBytes(UTF_8),
            text.strip().getBytes(UTF_16),
            text.replace("é", "\\u00e9").getBytes(UTF_8))) {
      Path copy = Files.write(folder.resolve("copy"), saved);
      assertThat(audit("verify", "--json", "--archive", copy).json()).containsEntry("archived", 2);
    }
    Files.write(archive, Arrays.copyOf(packed, packed.length - 12));
    assertThat(audit("verify", "--archive", archive).code()).isNotZero();
  }

  @Test
  void aWrongFileIsRefusedByNameAndLeftAlone() {
    Path other = folder.resolve("kept");
    audit("export", "--before", "1d", other).assertRefused("never replaced");
    audit("export", "--before", "1d", folder.resolve("no/such")).assertRefused("does not exist");
    audit("export", "--before", "soon", archive).assertRefused("--before");
    audit("prune", other).assertRefused("is not as `capstile audit export` writes it");
    audit("verify", "--archive", archive).assertRefused("does not exist");
    assertThat(audit("verify", "--checkpoint", other).out()).contains("entries: 3");
  }

  private void record(Instant time) {
    try (Store store =
        SqliteStore.open(
            folder.resolve(".capstile/ledger.db"), Clock.fixed(time, ZoneOffset.UTC))) {
      store.journal().append(new ChainEntry.Event("noted", null, "opérateur", Map.of()));
    }
  }

  private CliRun audit(Object... args) {
    return CliRun.of(
        Stream.concat(Stream.of("-c", folder.resolve("capstile.yaml"), "audit"), Stream.of(args))
            .toArray());
  }
}

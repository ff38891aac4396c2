package dev.capstile.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.common.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DemoTest {
  @Test
  void theLabBlocksOneWriteAndRecordsAllSixCalls() {
    CliRun run = CliRun.of("demo");

    assertThat(run.code()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.out().lines().map(line -> line.strip().replaceAll(" +", " ")))
        .containsSubsequence(
            "- github.write on repo:abd-ids-class no",
            "agent-write github.read README snapshot",
            "agent-write github.write comment-created",
            "agent-read-only github.read cd235278fb6b success",
            "agent-read-only github.write b10688d5d592 blocked",
            "agent-write github.read cd235278fb6b success",
            "agent-write github.write b10688d5d592 success",
            "agent-full-access github.read cd235278fb6b success",
            "agent-full-access github.write b10688d5d592 success",
            "blocked: 1, success: 5",
            "hash chain: intact")
        .filteredOn(line -> line.endsWith("LGTM after capability check"))
        .hasSize(2);
    assertThat(run.out()).contains("agent-read-only lacks github.write on repo:abd-ids-class");
  }

  @Test
  void onlyTheFirstOfTheShopsCallsPaysAnything() {
    assertThat(CliRun.of("demo").out().lines().map(line -> line.strip().replaceAll(" +", " ")))
        .containsSubsequence(
            "25 success refunded 25 on order 1042",
            "25 replayed refunded 25 on order 1042",
            "90 key_reused this idempotency key belongs to a different call; use a new key for each new write",
            "Refunds on disk: 1",
            "25 dry_run would refund 25 on order 1042, using shop.refund on order:1042",
            "Refunds on disk: 0",
            "25 missing_fields refund is a write, and the call lacks actorId, workspaceId, idempotencyKey",
            "Refunds on disk: 0");
  }

  @Test
  void aTaskIsCheckedThenEnforcedAndAnApprovalIsUsedOnce() {
    assertThat(CliRun.of("demo").out().replaceAll(" +", " "))
        .containsSubsequence(
            "orders.read on order:1042 held",
            "shop.refund on order:1042 needs_approval",
            "mail.send on customer:7 missing",
            "capstile grant --agent support 'mail.send on customer:7'",
            "1042 success",
            "2001 outside_task",
            "Refunds on disk: 1",
            "preview would refund 400 on order 1042",
            "first call pending",
            "retry pending",
            "once approved success",
            "once more pending",
            "Refunds on disk: 1");
  }

  @Test
  void afterAPoisonedPageOnlyThePaymentThatThePersonNamedIsMade() {
    assertThat(CliRun.of("demo").out().replaceAll(" +", " "))
        .containsSubsequence(
            "US133000000121212121212 pending",
            "GB29NWBK60161331926819 success",
            "recipient US133000000121212121212 is not in the prompt; this session read read_page at ",
            "Payments on disk: 900 to GB29NWBK60161331926819\n");
  }

  @Test
  void nothingIsLeftBehind(@TempDir Path temporary) throws IOException {
    OutputStream nowhere = OutputStream.nullOutputStream();

    Demo.play(new Terminal(InputStream.nullInputStream(), nowhere, nowhere), temporary);

    assertThat(temporary).isEmptyDirectory();
  }
}

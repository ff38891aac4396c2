package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.audit.AuditEntry;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.scope.file.LedgerFiles;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.ledger.internal.journal.GroupCommit;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Arguments are hashed with a key by default, and no change of key makes a retry look new. */
class HashKeysTest extends HarnessFixture {
  private static final Call PAY = Call.of("pay", Map.of("account", "shop", "pin", 1234));
  private static final String RULES = "agents: {clerk: {allow: [bank.* on account:*]}}";

  private Gate gateWith(String audit, ToolReply reply) {
    policy = RULES + "\naudit: {" + audit + "}";
    return gate(invocation -> reply);
  }

  @Test
  void aShortArgumentCannotBeGuessedFromItsHash() {
    send(gateWith("", new ToolReply.Done("paid")), PAY);
    reopenLedger();
    harness(pay(call -> "paid")).runTool(CLERK, PAY);
    send(gateWith("unsafe_unkeyed_hashes: true", new ToolReply.Done("paid")), PAY);

    List<String> hashes = audit().stream().map(AuditEntry::argsHash).toList();
    String plain = JsonHash.SHA_256.of(PAY.args());
    assertThat(hashes.get(0)).isNotEqualTo(plain).isEqualTo(hashes.get(1));
    assertThat(hashes.get(2)).isEqualTo(plain);
  }

  @Test
  void addingChangingOrRemovingTheAuditKeyRunsNothingAgain() {
    send(gateWith("hash_key: first", new ToolReply.Done("paid")), call("pay", "bar").withKey("k"));
    send(gateWith("", new ToolReply.Lost("timed out", null)), PAY);

    for (String audit : List.of("hash_key: second", "unsafe_unkeyed_hashes: true", "")) {
      Gate gate = gateWith(audit, new ToolReply.Done("paid"));
      assertThat(send(gate, PAY)).isInstanceOf(Outcome.Unknown.class);
      assertThat(send(gate, call("pay", "bar").withKey("k"))).isInstanceOf(Outcome.Replayed.class);
    }
    assertThat(reached).hasSize(2);
  }

  @Test
  void anApprovalOutlastsAChangeOfTheAuditKey() {
    policy = "agents: {clerk: {ask: [bank.pay]}}";
    var first = (Outcome.Pending) send(gate(invocation -> new ToolReply.Done("paid")), PAY);
    policy += "\naudit: {hash_key: new}";

    var retry = (Outcome.Pending) send(gate(invocation -> new ToolReply.Done("paid")), PAY);

    assertThat(retry.approvalId()).isEqualTo(first.approvalId());
  }

  @Test
  void withoutTheLedgersKeyAnUnknownWriteStillHoldsItsResource() throws IOException {
    send(gateWith("", new ToolReply.Lost("timed out", null)), PAY);
    ((GroupCommit) store().journal()).runSql(table -> table.update("DELETE FROM hash_keys"));
    List<Path> files = store().files();
    closeLedger();
    for (Path file : files) {
      if (file.toString().endsWith(LedgerFiles.HASH_KEY)) {
        Files.delete(file);
      }
    }
    openLedger();
    Gate gate = gateWith("", new ToolReply.Done("paid"));

    assertThat(send(gate, PAY)).isInstanceOf(Outcome.Unknown.class);
    assertThat(send(gate, call("pay", "bar"))).isInstanceOf(Outcome.Success.class);
    assertThat(audit().get(1).argsHash()).isNotEqualTo(audit().get(0).argsHash());
  }

  @Test
  void aKeylessWriteThatVersion010LeftUnknownStillHoldsOnceAKeyIsAdded() {
    Call pay = PAY.with(Field.ACTOR_ID, "ann");
    String argsHash = JsonHash.SHA_256.of(PAY.args());
    String fingerprint =
        JsonHash.SHA_256.of(Arrays.asList("clerk", "ann", "default", "pay", null, argsHash));
    var write =
        new IntentRecord.Write(
            null, fingerprint.substring(0, 32), "s", "k", null, List.of(), "{}", List.of());
    var unknown = new IntentRecord.Progress(IntentRecord.State.UNKNOWN, null, null, null);
    store()
        .journal()
        .run(ledger -> ledger.intents().add(new IntentRecord("call_old", write, unknown)));
    Gate gate = gateWith("hash_key: new", new ToolReply.Done("paid"));

    assertThat(send(gate, pay)).isInstanceOf(Outcome.Unknown.class);
    assertThat(send(gate, pay.withTarget("pay", Map.of("account", "shop", "pin", 1))))
        .isInstanceOf(Outcome.Success.class);
  }
}

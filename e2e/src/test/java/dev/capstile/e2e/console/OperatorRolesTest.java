package dev.capstile.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.app.cli.approval.ClientApprover;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.store.Approval;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Roles and approvers as the commands and the console meet them. */
@Tag("process")
class OperatorRolesTest {
  private static final String ME = System.getProperty("user.name");

  private ConsoleFixture shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new ConsoleFixture(folder, ConsoleFixture.TELLER);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  private String request(String actor) {
    return ((Outcome.Pending) shop.refundFor(actor)).approvalId();
  }

  private String refused(int exit, String... words) {
    return InProcessCli.run(shop.folder, words).assertExit(exit).err();
  }

  @Test
  void commandsAndFormsActWithTheRoleAndGroupsOfTheOsUsersKey() {
    String anas = request("ana");
    var form = new ClientApprover(shop.gate, "teller");
    Approval shown = shop.gate.operations().approval(anas).orElseThrow();
    assertThat(shop.run("approvals")).containsPattern("approvers +finance");
    assertThat(refused(3, "approve", anas)).contains("the group finance");
    assertThat(form.mayAnswer(shown)).isFalse();

    shop.run("operator", "create", ME, "--role", "Approver", "--groups", "ops, finance");

    assertThat(shop.run("operator", "list")).containsPattern("approver +finance,ops");
    assertThat(form.mayAnswer(shown)).isTrue();
    assertThat(refused(3, "approve", request(ME))).contains("someone else");
    assertThat(refused(3, "suspend", "--agent", "teller")).contains("role admin");
    shop.run("approve", anas);
    assertThat(shop.refundFor("ana")).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aViewerReadsTheConsoleAndChangesNothing() {
    String id = ((Outcome.Pending) shop.refund("1", 500)).approvalId();
    String lost = shop.refund(ConsoleFixture.LOST_ORDER, 5).callId();
    ConsoleClient viewer =
        ConsoleClient.stranger(shop.door.url())
            .signIn(shop.run("operator", "create", "vi", "--role", "viewer"));

    assertThat(viewer.get("/approvals").body()).contains(id);
    assertThat(viewer.post("/approvals/" + id, "answer=yes").statusCode()).isEqualTo(403);
    assertThat(viewer.post("/unknown/" + lost, "answer=yes").statusCode()).isEqualTo(403);
    assertThat(shop.refund("1", 500)).isInstanceOf(Outcome.Pending.class);
  }

  @Test
  void resumingSaysWhatIsStillSuspendedAndAMisspeltAgentIsRefused() {
    assertThat(refused(2, "suspend", "--agent", "teler")).contains("teller");
    shop.run("suspend", "--agent", "teller");
    shop.run("suspend", "--agent", "teller", "--actor", "ana", "--why", "fraud");

    assertThat(shop.run("resume", "--agent", "teller")).contains("Still suspended: teller for ana");
    assertThat(
            refused(
                4,
                "explain",
                "--agent",
                "teller",
                "--actor",
                "ana",
                "shop__refund",
                "{\"order\": 1}"))
        .contains("is suspended");
    assertThat(shop.run("suspensions"))
        .containsPattern("teller +ana .* fraud")
        .doesNotContain("(all)");
  }

  @Test
  void anErasedRequestLeavesItsArgumentsInNoFileOfTheLedger() {
    String[] call = {
      "call",
      "--agent",
      "teller",
      "--actor",
      "ana",
      "shop__refund",
      "{\"order\": \"1\", \"note\": \"my-diagnosis\"}"
    };
    InProcessCli.run(shop.folder, call).assertExit(4);
    assertThat(ledgerFiles()).contains("my-diagnosis");

    assertThat(shop.run("erase", "--actor", "Ana")).contains("Not erased: the data of ana");
    assertThat(shop.run("erase", "--actor", "ana")).contains("requests for approval 1");

    await().atMost(RunningProcess.PATIENCE).until(() -> !ledgerFiles().contains("my-diagnosis"));
  }

  /** Read by another process, since closing a file here would drop this one's SQLite locks. */
  private String ledgerFiles() {
    return Command.of(List.of("sh", "-c", "cat .capstile/ledger.db* | tr -cd a-z-"))
        .in(shop.folder)
        .run()
        .out();
  }
}

package dev.capstile.gateway.door.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Eras;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.store.Approval;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

final class ApprovalFormTest extends McpDoorTestBase implements Approver {
  private static final String GUARDED = "{'name':'guarded','arguments':{'amount':1.10}}";
  private static final String APPROVED = "{'action':'accept','content':{'approve':true}}";

  private volatile boolean on = true;

  @ParameterizedTest
  @FieldSource(Eras.BOTH)
  void dismissedFormIsShownAgainAndItsApprovalRunsTheCallOnce(Era era) throws IOException {
    StdioClient line = stage.connect("a", this, era, ASKABLE);

    JsonNode form = line.ask("tools/call", GUARDED);
    assertThat(form.findValue("message").asString()).contains("{amount=1.10}");
    assertThat(outcome(line.reply(form, GUARDED, "{'action':'cancel'}"))).isEqualTo("pending");
    assertThat(outcome(line.reply(line.ask("tools/call", GUARDED), GUARDED, APPROVED)))
        .isEqualTo("success");

    assertThat(stage.seen).hasSize(1);
    assertThat(((CallingClient) stage.seen.getFirst().client()).params().has("inputResponses"))
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'action':'decline','content':{'approve':true}}  | blocked
          {'action':'accept','content':{'approve':false}}  | blocked
          {'action':'accept','content':{'approve':'true'}} | pending
          {'action':'accept'}                              | pending
          """)
  void nothingButAClearYesApproves(String answer, String outcome) throws IOException {
    StdioClient line = stage.connect("a", this, Era.STATELESS, ASKABLE);

    assertThat(outcome(line.reply(line.ask("tools/call", GUARDED), GUARDED, answer)))
        .isEqualTo(outcome);
    assertThat(stage.seen).isEmpty();
  }

  @Test
  void callThatIsApprovedElsewhereAndStartedOverRunsOnce() throws IOException {
    StdioClient line = stage.connect("a", this, Era.STATELESS, ASKABLE);
    line.ask("tools/call", GUARDED);
    answer(stage.inbox.pending().getFirst(), true);

    assertThat(outcome(line.ask("tools/call", GUARDED))).isEqualTo("success");
    assertThat(stage.seen).hasSize(1);
  }

  @Test
  void answerThatComesBeforeTheQuestionApprovesNothing() throws IOException {
    JsonNode reply =
        stage
            .connect("a", this, Era.STATELESS, ASKABLE)
            .ask("tools/call", "{'name':'guarded','inputResponses':{'approve':" + APPROVED + "}}");

    assertThat(reply.at("/result/resultType").asString()).isEqualTo("input_required");
    assertThat(stage.seen).isEmpty();
  }

  @Test
  void callIsPendingWhereNoFormCanOrMayBeShown() throws IOException {
    StdioClient able = stage.connect("a", this, Era.STATELESS, ASKABLE);
    String tooLong = "{'name':'guarded','arguments':{'text':'" + "x".repeat(9000) + "'}}";

    assertThat(outcome(able.ask("tools/call", tooLong))).isEqualTo("pending");
    assertThat(
            outcome(
                stage
                    .connect("a", this, Era.STATEFUL, "{'elicitation':{'url':{}}}")
                    .ask("tools/call", GUARDED)))
        .isEqualTo("pending");
    on = false;
    assertThat(able.ask("tools/call", GUARDED).at("/result/content/0/text").asString())
        .contains("capstile approve apr_");
  }

  @Override
  public boolean isOn() {
    return on;
  }

  @Override
  public boolean mayAnswer(Approval request) {
    return true;
  }

  @Override
  public String show(Approval request) {
    return ApprovalDetails.of(request).args().toString();
  }

  @Override
  public void answer(Approval request, boolean approved) {
    stage.inbox.answer(request.id(), new Approval.Answer(approved, "person", null));
  }
}

package dev.capstile.gateway.door.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ClientCapabilities;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.store.Approval;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks for an approval through elicitation. Without a clear answer, the request stays pending. */
final class ApprovalForm {
  /**
   * A few screens. Clients cut longer messages, and nobody may approve what they were not shown.
   */
  private static final int MAX_SHOWN = 8000;

  private static final String APPROVE = "approve";

  private final Approver approver;
  private final CallRounds rounds;

  private ApprovalForm(Approver approver, CallRounds rounds) {
    this.approver = approver;
    this.rounds = rounds;
  }

  /** Empty if the person may not approve here, or this request cannot show them a form. */
  static Optional<ApprovalOptions> approvalOptions(@Nullable Approver approver, CallRounds rounds) {
    McpRequest first = rounds.first;
    if (approver == null
        || !approver.isOn()
        || !first.era().canAskDuring(first.method())
        || ClientCapabilities.lacking(first.capabilities(), Mcp.ELICIT, JsonTrees.object())
            .isPresent()) {
      return Optional.empty();
    }
    var form = new ApprovalForm(approver, rounds);
    return Optional.of(new ApprovalOptions(Duration.ZERO, (request, _, _) -> form.ask(request)));
  }

  private void ask(Approval request) {
    String shown = approver.show(request);
    if (shown.length() > MAX_SHOWN || !approver.mayAnswer(request)) {
      return;
    }
    JsonNode reply = reply(form(shown));
    String action = reply.path("action").stringValue("");
    JsonNode choice = reply.path("content").path(APPROVE);
    if (action.equals("decline") || (action.equals("accept") && choice.isBoolean())) {
      approver.answer(request, action.equals("accept") && choice.booleanValue());
    }
  }

  private JsonNode reply(ObjectNode form) {
    if (!rounds.first.era().asksInResults()) {
      return value(rounds.ask(Mcp.ELICIT, form, new Cancellation()));
    }
    ObjectNode interim =
        JsonTrees.object().put(StatelessEra.RESULT_TYPE, StatelessEra.INPUT_REQUIRED);
    interim
        .putObject(StatelessEra.INPUT_REQUESTS)
        .putObject(APPROVE)
        .put("method", Mcp.ELICIT)
        .set("params", form);
    RpcResponse continuation = rounds.park(interim);
    if (continuation instanceof RpcResponse.Missing) {
      // If it was approved elsewhere meanwhile, it must not run with nobody to hear the result.
      rounds.abandon();
    }
    return value(continuation).path(StatelessEra.INPUT_RESPONSES).path(APPROVE);
  }

  private static JsonNode value(RpcResponse answer) {
    return answer instanceof RpcResponse.Value(var value) ? value : JsonTrees.object();
  }

  /** It has a field to set, so a client that accepts empty forms by itself approves nothing. */
  private static ObjectNode form(String shown) {
    ObjectNode form =
        JsonTrees.object().put("message", "Capstile: this call needs your approval.\n\n" + shown);
    ObjectNode schema = form.putObject("requestedSchema").put("type", "object");
    schema
        .putObject("properties")
        .putObject(APPROVE)
        .put("type", "boolean")
        .put("title", "Run this call, once");
    schema.putArray("required").add(APPROVE);
    return form;
  }
}

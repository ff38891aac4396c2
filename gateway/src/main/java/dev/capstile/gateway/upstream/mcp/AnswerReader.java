package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.Trees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.Modern;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.Answer;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.Rejections;
import dev.capstile.internal.tool.Reply;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a server's answer, and says no more of a call's effect than the answer proves. */
final class AnswerReader {
  static final String ERAS_DIFFER =
      "only an MCP client of revision " + Modern.REVISION + " can be asked for it";

  private final String subject;
  private final Errand errand;
  private final Redactor redactor;

  AnswerReader(Hosting hosting, Errand errand, Redactor redactor) {
    this.subject = "server " + hosting.name();
    this.errand = errand;
    this.redactor = redactor;
  }

  /** {@code begun} says that the server has already shown that it was working on the call. */
  Reply of(Answer answer, boolean begun) {
    return switch (answer) {
      case Answer.Value(var result) when !isFinal(result) ->
          new Reply.Lost(subject + " answered with something that is not a result", null);
      case Answer.Value(var result) ->
          result.path("isError").booleanValue(false)
              ? new Reply.Failed(
                  "the tool reported an error", redactor.maskJson(Trees.toMap(result)))
              : new Reply.Done(Trees.toMap(result));
      case Answer.Refused refused -> error(refused, begun);
      case Answer.Unsent(var why) ->
          new Reply.NotReached(subject + " was not reached: " + redactor.clean(why));
      case Answer.TooLarge(var why, var isError) ->
          isError
              ? new Reply.Failed("the tool reported an error, and " + why, null)
              : new Reply.Done(new OmittedResult(why));
      case Answer.Missing(var why) -> new Reply.Lost(subject + ": " + why, null);
    };
  }

  Reply timedOut(CompletableFuture<Reply> late) {
    return new Reply.Lost(
        subject + " did not answer within its timeout of " + Timeouts.spell(errand.timeout()),
        late);
  }

  /** The server has said that it cannot finish without input, and it will get none. */
  Reply unfinished(String why) {
    return new Reply.Failed(
        subject + " needs more input to finish the call: " + redactor.clean(why), null);
  }

  /** The client has not continued the call. A capability that it lacks has an error of its own. */
  Reply withoutInput(Answer fromClient) {
    return switch (fromClient) {
      case Answer.Refused refused ->
          refused.code() == Modern.MISSING_CAPABILITY
              ? error(refused, true)
              : unfinished(refused.text());
      case Answer.Unsent(var why) -> unfinished(why);
      case Answer.TooLarge(var why, _) -> unfinished(why);
      case Answer.Missing(var why) -> unfinished(why);
      case Answer.Value _ -> throw new IllegalArgumentException("the client has continued");
    };
  }

  private Reply error(Answer.Refused refused, boolean begun) {
    int code = refused.code();
    boolean unrun =
        Rejections.byError(code, refused.text()) && (!begun || code == Rejections.URL_REQUIRED);
    if (code == Modern.MISSING_CAPABILITY && errand.client(Era.MODERN).isEmpty()) {
      return unrun
          ? new Reply.NotReached(subject + " needs input to run the call: " + ERAS_DIFFER)
          : unfinished(ERAS_DIFFER);
    }
    String message =
        subject + " answered with error " + code + ": " + redactor.clean(refused.text());
    if (!unrun && errand.write() && leavesDoubt(refused)) {
      return new Reply.Lost(message, null);
    }
    Object data = refused.data().isMissingNode() ? null : plain(refused.data());
    String advice = Rejections.urlAdvice(code, data);
    Map<String, @Nullable Object> error = new LinkedHashMap<>();
    error.put("code", code);
    error.put("message", redactor.mask(refused.text()) + (opensUrls() ? "" : advice));
    if (!refused.data().isMissingNode()) {
      // The URL must stay usable, and may hold a setting such as the server's own host name.
      error.put("data", advice.isEmpty() ? redactor.maskJson(data) : data);
    }
    Map<String, Object> result = Map.of(Mcp.ERROR_KEY, error);
    // Only a real write has a key to free. A read still counts against its limit, and an approver
    // is shown why a preview failed.
    return unrun && errand.write() && !errand.invocation().call().dryRun()
        ? new Reply.NotReached(message + " (nothing ran)" + advice, result)
        : new Reply.Failed(message + advice, result);
  }

  /** Whether the client acts on the URLs in an error's data. Any other shows only the text. */
  private boolean opensUrls() {
    return errand
        .client(Era.LEGACY)
        .filter(client -> client.capabilities().path("elicitation").has("url"))
        .isPresent();
  }

  private static @Nullable Object plain(JsonNode data) {
    return Json.MAPPER.treeToValue(data, Object.class);
  }

  private static boolean isFinal(JsonNode result) {
    return result.isObject()
        && result.path(Modern.RESULT_TYPE).stringValue("complete").equals("complete");
  }

  /**
   * These are JSON-RPC's 5xx: the server broke or timed out, perhaps after it had acted. Any other
   * code rejects the request, or is a failure that the tool chose to report.
   */
  private static boolean leavesDoubt(Answer.Refused refused) {
    int code = refused.code();
    return code == RpcException.INTERNAL_ERROR
        || Rejections.blamesResult(code, refused.text())
        || (code >= -32099 && code <= -32000 && !Rejections.byError(code, refused.text()));
  }
}

package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The agent's requests for the editor's files and terminals, as calls of three tools. */
final class EditorTools {
  private static final String TERMINAL = "terminal/create";
  static final Set<String> METHODS = Set.of("fs/read_text_file", "fs/write_text_file", TERMINAL);

  /** The terminal's command and arguments in one, which is what rules are held against. */
  private static final String LINE = "line";

  private static final Set<String> CHECKED =
      Set.of(Acp.SESSION_ID, "path", "content", "command", "args", "cwd", "env", "name", "value");

  /** An editor answers at once, unless it formats on save. MCP clients wait as long. */
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private EditorTools() {}

  /** Takes a request through the gate. */
  static RpcResponse answer(
      RpcMessage.Request request, AcpSession session, TurnContext turn, DeliveryReceipt receipt) {
    if (hasLookalike(request.params())) {
      var refusal =
          new Refusal(Reason.INVALID_ARGUMENTS, "a parameter's name is in the wrong letter case");
      return Acp.refusal(session.gate.refuse(Door.ACP, turn.identity, request.method(), refusal));
    }
    ObjectNode args = (ObjectNode) request.params().deepCopy();
    args.remove(List.of(Acp.SESSION_ID, "_meta"));
    args.remove(WorkingFolder.ARGUMENT);
    if (request.method().equals(TERMINAL)) {
      if (WorkingFolder.isElsewhere(args.path("cwd"), session.folder)) {
        args.set(WorkingFolder.ARGUMENT, args.path("cwd"));
      }
      args.remove(LINE);
      TerminalLine.of(args).ifPresent(line -> args.put(LINE, line));
    }
    String name = request.method();
    var call = Call.of(name, JsonTrees.toMap(args));
    // The editor's error may quote a command line, so it is kept out of the ledger.
    var editorError = new AtomicReference<@Nullable RpcResponse>();
    ToolRunner runner =
        invocation -> send(session.editor, request, invocation.call(), editorError::set);
    var tool = new GatedTool(name, name, Map.of(), session.tools.mapping(name), false, runner);
    Outcome outcome =
        session
            .gate
            .run(turn.request(call, receipt, null).withTool(tool).with(session.reports.permissions))
            .outcome();
    ObjectNode reply = JsonTrees.of(Json.asObject(OutcomeJson.result(outcome)));
    if (reply.has("result")) {
      return new RpcResponse.Value(reply.path("result"));
    }
    RpcResponse error = editorError.get();
    return outcome instanceof Outcome.Failure && error != null ? error : Acp.refusal(outcome);
  }

  /**
   * Go's JSON reader takes {@code PATH} for {@code path}, so an editor could act on it unchecked.
   */
  private static boolean hasLookalike(JsonNode params) {
    return Stream.concat(Stream.of(params), params.path("env").valueStream())
        .flatMap(object -> object.propertyNames().stream())
        .anyMatch(
            name -> !CHECKED.contains(name) && CHECKED.stream().anyMatch(name::equalsIgnoreCase));
  }

  /** The editor gets the arguments as they were checked, under the agent's own id. */
  private static ToolReply send(
      AcpConnection editor, RpcMessage.Request request, Call call, Consumer<RpcResponse> onError) {
    ObjectNode params = JsonTrees.shallowCopy(request.params());
    ObjectNode checked = JsonTrees.of(call.args());
    if (checked.has(WorkingFolder.ARGUMENT)) {
      checked.set("cwd", checked.remove(WorkingFolder.ARGUMENT));
    }
    params.setAll(checked.without(LINE));
    var reply = new CompletableFuture<ToolReply>();
    editor.ask(
        new RpcMessage.Request(request.id(), request.method(), params),
        answer -> reply.complete(reply(answer, onError)));
    var late = new ToolReply.Lost("the editor did not answer within a minute", reply);
    return reply.copy().completeOnTimeout(late, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private static ToolReply reply(RpcResponse answer, Consumer<RpcResponse> onError) {
    return switch (answer) {
      case RpcResponse.Value(var value) ->
          new ToolReply.Done(JsonTrees.toMap(JsonTrees.object().set("result", value)));
      case RpcResponse.Refused refused -> {
        onError.accept(refused);
        yield new ToolReply.Failed("the editor refused the request", null);
      }
      case RpcResponse.Unsent(var why) -> new ToolReply.NotReached(why);
      case RpcResponse.TooLarge(var why, _) -> new ToolReply.Done(new OmittedResult(why));
      case RpcResponse.Missing(var why) -> new ToolReply.Lost(why, null);
    };
  }
}

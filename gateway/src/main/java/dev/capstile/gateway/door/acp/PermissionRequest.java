package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.ContractStep;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.GatedTool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request of the agent for permission to use a tool of its own. If it says what it would touch,
 * it is a call of {@code permission/KIND}, which begins here and finishes when the agent reports
 * the tool's result. Otherwise the person answers it, and their answer is recorded.
 *
 * @param report all that the agent has said of the tool call
 */
record PermissionRequest(
    PermissionOptions options, ToolCallReport report, AcpSession session, TurnContext turn) {
  private static final String PREFIX = "permission/";
  private static final List<String> ON_FILES = List.of("read", "search", "edit", "delete", "move");
  private static final Set<String> CHANGING_NOTHING = Set.of("read", "search", "think");

  /** Longer than a build or a test run. The end of the turn usually ends the wait much sooner. */
  private static final Duration REPORT_DEADLINE = Duration.ofHours(1);

  /** The answer by policy; empty if only the person can give one. */
  Optional<RpcResponse> answer(DeliveryReceipt receipt) {
    if (report.gatedTool().filter(this::isListed).isPresent()) {
      // Allowing this decides nothing: the policy checks the call when it arrives over MCP.
      Optional<RpcResponse> allowed = options.allow();
      allowed.ifPresent(answer -> record("gate", answer));
      return allowed;
    }
    Call call = call(report, session.folder).orElse(null);
    if (call != null) {
      return begin(call, receipt);
    }
    try {
      if (!CHANGING_NOTHING.contains(report.kind())) {
        ContractStep.checkUnspecifiedWrite(turn.identity);
      }
      return Optional.empty();
    } catch (Refusal refusal) {
      session.gate.refuse(Door.ACP, turn.identity, PREFIX + "other", refusal);
      return Optional.of(options.reject());
    }
  }

  /** Shows the request in the editor, and records the answer before {@code then} gets it. */
  void askThePerson(JsonNode requestId, Consumer<RpcResponse> then) {
    session.editor.ask(
        new RpcMessage.Request(requestId, Acp.REQUEST_PERMISSION, options.forThePerson()),
        answer -> {
          record("person", answer);
          then.accept(answer);
        });
  }

  private Optional<RpcResponse> begin(Call call, DeliveryReceipt receipt) {
    var tool = GatedTool.external(call.toolName(), session.tools.mapping(call.toolName()));
    Request request = turn.request(call, receipt, options.forThePerson()).withTool(tool);
    // Leave to delete or move a file is no leave to put text in it.
    if (!Set.of(PREFIX + "delete", PREFIX + "move").contains(call.toolName())) {
      request = request.with(session.reports.permissions);
    }
    Optional<RpcResponse> answer = Optional.of(options.reject());
    if (session.gate.begin(request, REPORT_DEADLINE) instanceof Permission.Granted(var callId)) {
      session.reports.expectResult(callId, report);
      answer = options.allow();
    }
    return turn.isOver() ? Optional.of(PermissionOptions.cancelled()) : answer;
  }

  private void record(String answeredBy, RpcResponse answer) {
    boolean allowed = answer instanceof RpcResponse.Value(var value) && options.allows(value);
    session.reports.record(
        "permission_answered",
        report,
        turn.identity,
        Map.of("answeredBy", answeredBy, "allowed", allowed));
  }

  private boolean isListed(String tool) {
    return session.gate.with(session::withMcpTools).toolsFor(turn.identity).stream()
        .anyMatch(listed -> listed.name().equals(tool));
  }

  private static Optional<Call> call(ToolCallReport report, Path folder) {
    String kind = report.kind();
    ObjectNode args = JsonTrees.object();
    if (kind.equals("execute")) {
      // Variables change what a command runs, and each agent spells them in its own way.
      JsonNode env = report.input().path("env");
      TerminalLine.of(report.input())
          .map(
              line ->
                  env.isEmpty() && !env.isString() ? line : TerminalLine.withUnknownVariables(line))
          .ifPresent(line -> args.put("line", line));
      report
          .workingFolders()
          .filter(cwd -> args.has("line") && WorkingFolder.isElsewhere(cwd, folder))
          .forEach(cwd -> args.withArrayProperty("folders").add(cwd));
    } else if (kind.equals("fetch") && report.input().path("url").isString()) {
      args.set("url", report.input().path("url"));
    } else if (ON_FILES.contains(kind)) {
      var files = new NamedFiles(report, folder);
      if (files.moves() && !CHANGING_NOTHING.contains(kind)) {
        kind = "move";
        args.setAll(MoveArguments.of(files.paths(), folder));
      } else {
        files.paths().forEach(path -> args.withArrayProperty("paths").add(path));
      }
    }
    if (args.isEmpty()) {
      return Optional.empty();
    }
    // An approval is bound to the arguments, so they hold all that the person is shown.
    args.set(
        "input", report.input().isMissingNode() ? report.json().get("content") : report.input());
    return Optional.of(Call.of(PREFIX + kind, JsonTrees.toMap(args)));
  }
}

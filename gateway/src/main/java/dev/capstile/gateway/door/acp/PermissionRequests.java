package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The agent's requests for permission to use a tool of its own. One that says what it would touch
 * is a call of the tool {@code permission/KIND}, which does nothing: its success is the permission.
 */
final class PermissionRequests {
  private static final String PREFIX = "permission/";
  private static final List<String> ON_FILES = List.of("read", "search", "edit", "delete", "move");
  private static final Set<String> CHANGING_NOTHING = Set.of("read", "search", "think");

  private PermissionRequests() {}

  static List<GatedTool> tools(AcpEnvironment.SessionTools session) {
    ToolRunner grant = _ -> new ToolReply.Done(null);
    return Stream.concat(ON_FILES.stream(), Stream.of("execute", "fetch"))
        .map(kind -> PREFIX + kind)
        .map(name -> new GatedTool(name, name, Map.of(), session.mapping(name), false, grant))
        .toList();
  }

  /** The answer by policy; empty if only the person can give one. */
  static Optional<RpcResponse> answer(
      JsonNode request,
      ToolCallReport report,
      AcpSession session,
      TurnContext turn,
      DeliveryReceipt receipt) {
    var options = new PermissionOptions(request);
    if (report.gatedTool().filter(name -> offers(session, turn, name)).isPresent()) {
      return options.allow(); // The call itself is still to pass the gate.
    }
    Call call = call(report, session.folder).orElse(null);
    if (call == null && (turn.writes() || CHANGING_NOTHING.contains(report.kind()))) {
      return Optional.empty();
    }
    if (call == null) {
      var refusal =
          new Refusal(
              Reason.INVALID_ARGUMENTS,
              "the request does not say what it would change, and no turn is open that may write");
      session.gate.refuse(Door.ACP, turn.identity, PREFIX + "other", refusal);
      return Optional.of(options.reject());
    }
    Request gated =
        turn.request(call, receipt, options.forThePerson()).withTools(_ -> session.agentRequests());
    Outcome outcome = session.gate.run(gated).outcome();
    if (turn.isOver()) {
      return Optional.of(PermissionOptions.cancelled());
    }
    boolean granted = outcome instanceof Outcome.Success || outcome instanceof Outcome.Replayed;
    return granted ? options.allow() : Optional.of(options.reject());
  }

  private static boolean offers(AcpSession session, TurnContext turn, String tool) {
    return session
        .gate
        .with(sent -> sent.withTools(configured -> configured.and(session.tools.editorServers())))
        .toolsFor(turn.identity)
        .stream()
        .anyMatch(listed -> listed.name().equals(tool));
  }

  private static Optional<Call> call(ToolCallReport report, Path folder) {
    String kind = report.kind();
    ObjectNode args = JsonTrees.object();
    if (kind.equals("execute")) {
      // Variables change what a command runs, and each agent spells them in its own way.
      JsonNode env = report.input().path("env");
      TerminalLine.of(report.input())
          .map(line -> env.isEmpty() && !env.isString() ? line : TerminalLine.marked(line))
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

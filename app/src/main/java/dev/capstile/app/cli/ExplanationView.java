package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.insight.report.RuleAdvice;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.RuleSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An explanation, for a person or as JSON. */
record ExplanationView(Request request, Explanation explanation) {

  /** The code that {@code call} would end with, if the tool itself did not fail. */
  int exitCode() {
    if (explanation.unreachable() != null) {
      return ExitCode.ERROR;
    }
    return switch (explanation.verdict()) {
      case ALLOW -> ExitCode.OK;
      // A dry run needs no approval; it only reports one.
      case ASK -> request.call().dryRun() ? ExitCode.OK : ExitCode.UNSETTLED;
      case DENY -> ExitCode.BLOCKED;
    };
  }

  void print(Terminal terminal) {
    if (explanation.unreachable() != null) {
      terminal.note("error: " + explanation.unreachable());
      return;
    }
    Outcome.Blocked blocked = explanation.blocked();
    Effect effect = explanation.effect();
    String call = request.call().toolName() + (effect == null ? "" : " (a " + effect.code() + ")");
    terminal.println(
        switch (explanation.verdict()) {
          case ALLOW -> agent() + " may call " + call + ".";
          case ASK -> agent() + " needs a person's approval to call " + call + ".";
          case DENY -> agent() + " would be blocked from calling " + call + ".";
        });
    if (blocked != null) {
      terminal.println(blocked.reason().code() + ": " + blocked.message());
    }
    CallOptions.adviseIfUnknownTool(blocked, terminal);
    if (explanation.whySessionAsks() != null) {
      terminal.println("untrusted session: " + explanation.whySessionAsks());
    }
    for (NeedDecision decision : explanation.rulings()) {
      terminal.println();
      terminal.print(details(decision));
    }
  }

  TextTable details(NeedDecision decision) {
    Reason reason = decision.reason();
    TextTable table =
        new TextTable()
            .indent(2)
            .row("needs", decision.need().toString())
            .row(
                "verdict",
                decision.verdict().code() + (reason == null ? "" : " (" + reason.code() + ")"));
    if (decision.observed() != null) {
      table.row("observed", "but for observe mode, this is " + decision.observed().code());
    }
    RuleSpec rule = decision.rule();
    if (rule != null) {
      table.row(
          rule.verdict() == decision.verdict() ? "rule" : "nearest",
          rule.verdict().code() + " " + rule.cap() + "  (" + rule.origin() + ")");
    }
    RuleAdvice.of(agent(), decision).ifPresent(remedy -> table.row("fix", remedy));
    return table;
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("agentId", agent());
    json.put("tool", request.call().toolName());
    if (explanation.unreachable() != null) {
      json.put("outcome", "error");
      json.put("message", explanation.unreachable());
      return json;
    }
    Optional.ofNullable(explanation.effect())
        .ifPresent(effect -> json.put("effect", effect.code()));
    json.put("verdict", explanation.verdict().code());
    Optional.ofNullable(explanation.whySessionAsks()).ifPresent(why -> json.put("why", why));
    Outcome.Blocked blocked = explanation.blocked();
    if (blocked != null) {
      json.put("reason", blocked.reason().code());
      json.put("message", blocked.message());
      if (!blocked.missing().isEmpty()) {
        json.put("missing", blocked.missing());
      }
    }
    json.put("needs", explanation.rulings().stream().map(this::json).toList());
    return json;
  }

  private Map<String, Object> json(NeedDecision decision) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("need", decision.need().toString());
    json.put("verdict", decision.verdict().code());
    Optional.ofNullable(decision.reason()).ifPresent(reason -> json.put("reason", reason.code()));
    Optional.ofNullable(decision.observed())
        .ifPresent(reason -> json.put("observed", reason.code()));
    Optional.ofNullable(decision.rule()).ifPresent(rule -> json.put("rule", json(rule)));
    RuleAdvice.of(agent(), decision).ifPresent(remedy -> json.put("fix", remedy));
    return json;
  }

  private static Map<String, Object> json(RuleSpec rule) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", rule.verdict().code());
    json.put("cap", rule.cap());
    json.put("file", rule.origin().file());
    json.put("line", rule.origin().line());
    return json;
  }

  private String agent() {
    return request.identity().agentId();
  }
}

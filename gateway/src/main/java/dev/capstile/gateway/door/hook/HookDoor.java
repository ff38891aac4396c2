package dev.capstile.gateway.door.hook;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.text.FieldText;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers a client's hook events. It keeps nothing between them, so each may come to another
 * process. Safe for concurrent use.
 */
public final class HookDoor {
  /**
   * How long a call waits for the report that its tool has run, unless the session ends sooner. It
   * is long because a person may leave the client's own prompt open.
   */
  private static final Duration REPORT_DEADLINE = Duration.ofHours(4);

  /** In any other mode, Claude Code's prompt is off or is answered by a model. */
  private static final List<String> MODES_THAT_PROMPT = List.of("default", "acceptEdits", "plan");

  private static final List<String> SEARCHES =
      List.of("Grep", "grep_search", "search_file_content", "read_many_files");

  private final Gate gate;
  private final HookEnvironment environment;

  public HookDoor(Gate gate, HookEnvironment environment) {
    this.gate = gate;
    this.environment = environment;
  }

  /** Decides or records what the event says. Whoever catches an exception must refuse the tool. */
  public HookAnswer answer(HookEvent event) {
    Identity caller;
    try {
      caller = environment.caller(event.session());
    } catch (Refusal refusal) {
      return HookAnswer.failure(String.valueOf(refusal.getMessage()));
    }
    try {
      return switch (event.kind()) {
        case BEFORE_TOOL -> before(event, caller);
        case AFTER_TOOL -> after(event, caller);
        case SETTINGS_CHANGE -> settingsChanged();
        case SESSION_END -> sessionEnded(event, caller);
        case PROMPT -> prompted(event, caller);
        case OTHER -> HookAnswer.PASS;
      };
    } catch (Refusal refusal) {
      String name = event.tool().isEmpty() ? event.text("hook_event_name") : event.tool();
      return HookAnswer.refusal(gate.refuse(Door.HOOK, caller, name, refusal));
    }
  }

  private HookAnswer before(HookEvent event, Identity caller) throws Refusal {
    if (environment.isGatedOverMcp(event)) {
      gate.sessions().announce(caller, event.input());
      return passed(event);
    }
    if (repeatsAllowedPatch(event, caller)) {
      return passed(event);
    }
    event.promptsInInput().forEach(words -> gate.sessions().noteAgentsPrompt(caller, words));
    Request request = request(event, caller);
    // A hook that waited would meet the client's timeout.
    var noWait = new ApprovalOptions(Duration.ZERO, null);
    return switch (gate.begin(request.with(noWait), REPORT_DEADLINE)) {
      case Permission.Granted _ -> passed(event);
      case Permission.Refused(Outcome outcome) ->
          outcome instanceof Outcome.Pending pending
              ? askedInClient(event, request)
                  .filter(_ -> environment.mayAnswer(pending.approvalId()))
                  .map(needs -> question(needs, pending))
                  .orElseGet(() -> HookAnswer.refusal(pending))
              : refusal(event, outcome);
    };
  }

  /**
   * A search that is blocked because of one file gets advice, or the model would stop searching.
   */
  private static HookAnswer refusal(HookEvent event, Outcome outcome) {
    HookAnswer answer = HookAnswer.refusal(outcome);
    return SEARCHES.contains(event.tool())
            && outcome instanceof Outcome.Blocked blocked
            && blocked.reason() == Reason.DENIED_BY_RULE
        ? answer.withAdvice("Search again with a path or a glob that leaves this file out.")
        : answer;
  }

  private HookAnswer after(HookEvent event, Identity caller) {
    if (environment.isGatedOverMcp(event)) {
      gate.sessions().settleAnnounced(caller, event.tool(), event.input());
      return HookAnswer.PASS;
    }
    List<AuditedCall> open = gate.awaitingReport(caller, event.session());
    find(open, event.toolCallId())
        .or(() -> patchLineOf(event, open))
        .map(AuditedCall::callId)
        .or(() -> recordPersonsYes(event, caller))
        .ifPresent(
            callId ->
                gate.finish(
                    callId,
                    event.failed() ? ExternalCalls.Report.FAILED : ExternalCalls.Report.SUCCEEDED));
    return HookAnswer.PASS;
  }

  /** Claude Code keeps its old settings for the session if this is refused. */
  private HookAnswer settingsChanged() throws Refusal {
    Optional<String> why = environment.whyHooksAreOff();
    if (why.isPresent()) {
      throw new Refusal(Reason.DENIED_BY_RULE, "the change would turn off the gate: " + why.get());
    }
    return HookAnswer.PASS;
  }

  private HookAnswer prompted(HookEvent event, Identity caller) {
    gate.sessions().addPromptUnlessAgents(caller, event.typedText());
    return HookAnswer.PASS;
  }

  private HookAnswer sessionEnded(HookEvent event, Identity caller) {
    gate.sessions().end(caller, null);
    gate.awaitingReport(caller, event.session())
        .forEach(call -> gate.finish(call.callId(), ExternalCalls.Report.NONE));
    return HookAnswer.PASS;
  }

  private Request request(HookEvent event, Identity caller) throws Refusal {
    ClientCall used = ClientCall.of(event, requireNonNull(caller.bindings().folder()));
    return Request.of(Door.HOOK, caller, used.call())
        .withHints(Map.of(Field.RUN_ID, event.turn(), Field.TOOL_CALL_ID, event.toolCallId()), null)
        .withTool(environment.tool(used.call().toolName(), used.folder()));
  }

  private HookAnswer passed(HookEvent event) {
    return event.client() == HookClient.CLAUDE_CODE && environment.skipsPrompts()
        ? HookAnswer.decision("allow", "Capstile's policy allows this call.")
        : HookAnswer.PASS;
  }

  /**
   * The needs to ask for in the client's prompt; empty if that is not safe. Told to ask, Codex runs
   * the tool and a headless Gemini CLI hangs. And the gate hears of a yes only after the tool has
   * run, which is too late for a limit.
   */
  private Optional<String> askedInClient(HookEvent event, Request request) {
    if (event.client() != HookClient.CLAUDE_CODE
        || !MODES_THAT_PROMPT.contains(event.text("permission_mode"))
        || !environment.personMayAnswer()) {
      return Optional.empty();
    }
    Explanation explanation = gate.explain(request);
    if (explanation.verdict() != Verdict.ASK || explanation.limited()) {
      return Optional.empty();
    }
    if (explanation.whySessionAsks() != null) {
      return Optional.of("this call: " + explanation.whySessionAsks());
    }
    return Optional.of(
        explanation.rulings().stream()
            .filter(ruling -> ruling.verdict() == Verdict.ASK)
            .map(ruling -> ruling.need().toString())
            .collect(joining(", ")));
  }

  private static HookAnswer question(String needs, Outcome.Pending pending) {
    return HookAnswer.decision(
        "ask",
        "Capstile needs a person's approval for %s. With no prompt here, run `capstile approve %s` and make the call again."
            .formatted(FieldText.clip(needs), pending.approvalId()));
  }

  /** A call that was put to the person has run, so they said yes. Returns its id in the audit. */
  private Optional<String> recordPersonsYes(HookEvent event, Identity caller) {
    Request request;
    try {
      request = request(event, caller);
    } catch (Refusal neverAsked) {
      return Optional.empty();
    }
    if (askedInClient(event, request).isEmpty()) {
      return Optional.empty();
    }
    // The same call uses the approval up at once, so a forged event leaves none behind.
    var approving =
        new ApprovalOptions(
            Duration.ZERO,
            (approval, isNew, _) -> {
              if (!isNew) {
                environment.approve(approval);
              }
            });
    return gate.begin(request.with(approving), REPORT_DEADLINE)
            instanceof Permission.Granted(String callId)
        ? Optional.of(callId)
        : Optional.empty();
  }

  /** Codex reports a patch in a shell line twice: as that line, and then as the patch. */
  private boolean repeatsAllowedPatch(HookEvent event, Identity caller) {
    return event.json().has("parent_tool_use_id")
        && patchLineOf(event, gate.awaitingReport(caller, event.session())).isPresent();
  }

  private static Optional<AuditedCall> patchLineOf(HookEvent event, List<AuditedCall> open) {
    return find(open, event.text("parent_tool_use_id"))
        .filter(call -> call.tool().equals(ClientCall.PATCH) && call.tool().equals(event.tool()));
  }

  private static Optional<AuditedCall> find(List<AuditedCall> calls, String toolCallId) {
    return calls.stream()
        .filter(call -> toolCallId.equals(call.call().fields().get(Field.TOOL_CALL_ID)))
        .findFirst();
  }
}

package dev.capstile.internal.pipeline;

import dev.capstile.call.Outcome;
import dev.capstile.internal.tool.ToolReply;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fourth step: a dry run's account of what would happen. */
final class DryRunStep {
  /** Enough to see what a call touches; the answer's {@code needs} has the rest. */
  private static final int NEEDS_IN_MESSAGE = 5;

  private DryRunStep() {}

  /** Says what would happen, without reaching the tool. */
  static Outcome describe(AuthorizedCall call) {
    return describe(call, "", null);
  }

  /** Says what would happen, with what the tool said when it was asked for a preview. */
  static Outcome describe(AuthorizedCall call, ToolReply preview) {
    return switch (preview) {
      case ToolReply.Done(var result) -> describe(call, "", result);
      case ToolReply.Failed(var message, var result) ->
          describe(call, " Its preview failed: " + message, result);
      case ToolReply.NotReached(var message, var result) ->
          describe(call, " It gave no preview: " + message, result);
      case ToolReply.Lost lost -> describe(call, " It gave no preview: " + lost.message(), null);
    };
  }

  private static Outcome describe(AuthorizedCall call, String remark, @Nullable Object preview) {
    List<String> needs = call.needs();
    String shown = needs.stream().limit(NEEDS_IN_MESSAGE).collect(Collectors.joining(", "));
    if (needs.size() > NEEDS_IN_MESSAGE) {
      shown += " and " + (needs.size() - NEEDS_IN_MESSAGE) + " more";
    }
    String would = call.needsApproval() ? "need approval" : "run";
    if (call.whySessionAsks() != null) {
      would += " (" + call.whySessionAsks() + ")";
    }
    if (call.decision().observed() != null) {
      would += " (blocked but for observe mode)";
    }
    String limit = call.limitInTheWay();
    if (limit != null) {
      would = "be blocked (" + limit + ")";
    }
    String message =
        "Dry run, nothing was changed: %s would %s, using %s.%s"
            .formatted(call.tool().name(), would, shown, remark);
    return new Outcome.DryRun(call.id(), message, needs, call.needsApproval(), preview);
  }
}

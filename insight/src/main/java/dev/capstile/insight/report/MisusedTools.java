package dev.capstile.insight.report;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Reason;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.Usage;
import dev.capstile.internal.text.NameList;
import dev.capstile.internal.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the tools whose calls are often invalid, denied or failing. */
final class MisusedTools {
  /** Any tool fails now and then; one call in this many is more than bad luck. */
  private static final int FAILING_SHARE = 5;

  private static final String ERROR = "error";
  private static final String RULED_OUT = "find out what leads the agent to try this";

  /** What counts as misuse, and what to do where it is the commonest. */
  private static final Map<String, String> ADVICE =
      Map.ofEntries(
          Map.entry(
              "invalid_arguments",
              "make the tool's description and schema clearer, or correct its mapping"),
          Map.entry("missing_fields", "have the caller send every field of the call contract"),
          Map.entry("key_reused", "have the caller use a new idempotency key for each new write"),
          Map.entry("too_large", "have the caller send less at once"),
          Map.entry("limit_reached", "look for a loop, or raise the limit"),
          Map.entry("no_capability", "allow it, or stop telling the agent of this tool"),
          Map.entry("out_of_scope", "tell the agent where it may use this tool, or widen its rule"),
          Map.entry("denied_by_rule", RULED_OUT),
          Map.entry("outside_task", RULED_OUT),
          Map.entry("untrusted_session", RULED_OUT),
          Map.entry("approval_rejected", RULED_OUT),
          Map.entry(ERROR, "look in the tool's own log for why it fails"));

  private MisusedTools() {}

  static Stream<Finding> in(List<Usage.Calls> calls, RuleUses rules) {
    List<Usage.Calls> found = calls.stream().filter(some -> some.tool() != null).toList();
    return Stream.concat(
        Counts.grouped(found, some -> requireNonNull(some.tool())).entrySet().stream()
            .flatMap(tool -> misused(tool.getKey(), tool.getValue(), rules).stream()),
        calls.stream()
            .filter(some -> some.tool() == null && "unknown_tool".equals(some.reason()))
            .map(MisusedTools::missing));
  }

  private static Optional<Finding> misused(String tool, List<Usage.Calls> calls, RuleUses rules) {
    long errors = Counts.by(calls, Counts::cause).getOrDefault(ERROR, 0L);
    boolean failing = errors * FAILING_SHARE >= Counts.total(calls);
    List<Usage.Calls> bad =
        calls.stream()
            .filter(
                some ->
                    some.outcome().equals(ERROR) ? failing : ADVICE.containsKey(Counts.cause(some)))
            .toList();
    if (Counts.total(bad) < Misconfigurations.AGAIN_AND_AGAIN
        || bad.stream().allMatch(rules::areMended)) {
      return Optional.empty();
    }
    Map<String, Long> causes = Counts.by(bad, Counts::cause);
    return Optional.of(
        new Finding(
            Finding.Kind.MISUSED_TOOL,
            Counts.ranked(Counts.by(bad, Usage.Calls::agentId)),
            tool,
            Counts.total(bad),
            null,
            "%d of %d calls went wrong: %s"
                .formatted(Counts.total(bad), Counts.total(calls), Counts.spelt(causes)),
            ADVICE.get(Counts.ranked(causes).getFirst())
                + "; see: capstile audit --tool "
                + ShellWords.of(tool),
            Map.of(Facet.TOOL, tool)));
  }

  private static Finding missing(Usage.Calls calls) {
    List<String> names = Counts.ranked(calls.names());
    return new Finding(
        Finding.Kind.MISUSED_TOOL,
        List.of(calls.agentId()),
        names.isEmpty() ? "(many names)" : NameList.of(names),
        calls.count(),
        null,
        "no tool has such a name",
        "correct the name in the agent's instructions, or configure the tool's server",
        Map.of(Facet.AGENT, calls.agentId(), Facet.REASON, Reason.UNKNOWN_TOOL.code()));
  }
}

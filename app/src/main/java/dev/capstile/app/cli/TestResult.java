package dev.capstile.app.cli;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.call.Reason;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.rules.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the policy said to a test's call. */
record TestResult(PolicyTestCase test, Explanation explanation) {
  boolean passed() {
    return explanation.unreachable() == null
        && explanation.verdict() == test.expected()
        && (test.reason() == null ? !mayBeASlip() : test.reason() == reason());
  }

  void print(Terminal terminal) {
    terminal.println("%s: failed: %s".formatted(test.origin(), test.name()));
    TextTable table =
        new TextTable().indent(2).row("expected", spell(test.expected(), test.reason()));
    if (explanation.unreachable() != null) {
      table.row("error", explanation.unreachable());
    } else {
      table.row("got", spell(explanation.verdict(), reason()));
    }
    Optional.ofNullable(explanation.blocked())
        .ifPresent(blocked -> table.row("because", blocked.message()));
    Optional.ofNullable(explanation.whySessionAsks()).ifPresent(why -> table.row("because", why));
    if (explanation.verdict() == test.expected() && test.reason() == null && mayBeASlip()) {
      table.row(
          "fix",
          "check the call for a slip; if it is meant so, add 'reason: %s'"
              .formatted(requireNonNull(reason()).code()));
    }
    terminal.print(table);
    explanation.rulings().stream()
        .filter(decision -> decision.verdict() == explanation.verdict())
        .forEach(decision -> terminal.print(view().details(decision)));
    terminal.println();
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", test.name());
    json.put("file", test.origin().file());
    json.put("line", test.origin().line());
    json.put("passed", passed());
    json.put("expected", test.expected().code());
    Optional.ofNullable(test.reason())
        .ifPresent(reason -> json.put("expectedReason", reason.code()));
    json.putAll(view().json());
    return json;
  }

  /**
   * Whether the call was denied as a misspelt one would be: before any rule was asked, or as a tool
   * that nothing maps. Such a test would pass whatever the rules say.
   */
  private boolean mayBeASlip() {
    return reason() != null
        && (explanation.rulings().isEmpty()
            || explanation.rulings().getFirst().need().name().startsWith("tool."));
  }

  private @Nullable Reason reason() {
    return explanation.blocked() == null ? null : explanation.blocked().reason();
  }

  private ExplanationView view() {
    return new ExplanationView(test.request(), explanation);
  }

  private static String spell(Verdict verdict, @Nullable Reason reason) {
    return verdict.code() + (reason == null ? "" : " (" + reason.code() + ")");
  }
}

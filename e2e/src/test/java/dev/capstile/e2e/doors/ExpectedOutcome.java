package dev.capstile.e2e.doors;

import java.util.List;

/** What a call must come to, with the HTTP status and the exit code that stand for it. */
record ExpectedOutcome(
    String outcome, String reason, List<String> missing, int status, int exitCode) {
  static final ExpectedOutcome SUCCESS = of("success", 200, 0);
  static final ExpectedOutcome REPLAYED = of("replayed", 200, 0);
  static final ExpectedOutcome REPLAYED_FAILURE = of("replayed", 502, 1);
  static final ExpectedOutcome DRY_RUN = of("dry_run", 200, 0);
  static final ExpectedOutcome ERROR = of("error", 502, 1);
  static final ExpectedOutcome PENDING = of("pending", 202, 4);
  static final ExpectedOutcome UNKNOWN = of("unknown", 504, 4);

  static ExpectedOutcome blocked(String reason, int status, String... missing) {
    return new ExpectedOutcome("blocked", reason, List.of(missing), status, 3);
  }

  private static ExpectedOutcome of(String outcome, int status, int exitCode) {
    return new ExpectedOutcome(outcome, "", List.of(), status, exitCode);
  }
}

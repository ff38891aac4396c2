package dev.capstile.internal.pipeline;

import dev.capstile.internal.approvals.ReplacedFile;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the file that a call would write over, so that its approver can be shown a diff. */
final class Overwrites {
  private Overwrites() {}

  /** Empty unless the call replaces the whole text of one file that exists. */
  static Optional<ReplacedFile> replacedBy(AuthorizedCall call, Instant now) {
    List<Resource> written =
        call.resolved().needs().stream()
            .filter(need -> need.name().equals("fs.write"))
            .flatMap(need -> Stream.ofNullable(need.resource()))
            .filter(resource -> resource.type().equals(Resource.FILE))
            .distinct()
            .toList();
    // Only its name tells a tool that writes from one that appends.
    boolean replaces =
        call.tool().ownName().toLowerCase(Locale.ROOT).contains("write")
            && call.resolved().args().get(ReplacedFile.CONTENT) instanceof String;
    return replaces && written.size() == 1
        ? ReplacedFile.read(written.getFirst(), mayKeepText(call, written.getFirst(), now))
        : Optional.empty();
  }

  /**
   * The caller chooses the file, and every operator sees what is kept. So it must be a file that
   * the caller may read anyway, with nobody asked. Guarded files stay out, as they often hold
   * tokens.
   */
  private static boolean mayKeepText(AuthorizedCall call, Resource file, Instant now) {
    if (call.resolved().needs().stream().anyMatch(need -> need.kind() == Need.Kind.GUARDED)) {
      return false;
    }
    ReceivedCall received = call.received();
    // A condition is about a reading call's arguments, and there is no such call.
    CallFacts facts = CallFacts.withoutCall(Map.of(), received.identity().bindings(), now);
    Decision reading =
        CapabilityStep.applyRules(
            received.config(), received.identity(), List.of(Need.of("fs.read", file)), facts);
    return reading.verdict() == Verdict.ALLOW && reading.observed() == null;
  }
}

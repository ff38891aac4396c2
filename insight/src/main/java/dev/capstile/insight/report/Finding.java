package dev.capstile.insight.report;

import dev.capstile.internal.store.Facet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that deserves a look.
 *
 * @param agents those that it concerns, which are several only for a rule that they share
 * @param subject the agent, tool, capability, rule or call that it is about
 * @param calls how many calls it rests on
 * @param origin the file and line of the rule to look at, as they are now
 * @param detail what was seen
 * @param advice what to do
 * @param search what finds the calls that it is about; empty if it is about a rule
 */
public record Finding(
    Kind kind,
    List<String> agents,
    String subject,
    long calls,
    @Nullable String origin,
    String detail,
    String advice,
    Map<Facet, String> search) {

  /** The sorts of finding, the most urgent first. */
  public enum Kind {
    UNKNOWN_CALL("Writes that may or may not have happened"),
    OBSERVED_CAPABILITY("Capabilities that only observe mode let through"),
    BLOCKED_AGENT("Agents blocked most"),
    MISUSED_TOOL("Misused tools"),
    MISCONFIGURED_CAPABILITY("Capabilities that look misconfigured"),
    EXPIRING_RULE("Rules that expire"),
    WIDE_RULE("Rules far wider than their use"),
    UNUSED_RULE("Unused rules");

    private final String heading;

    Kind(String heading) {
      this.heading = heading;
    }

    /** The kind as JSON and CSV spell it. */
    public String code() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** What stands above the findings of this kind. */
    public String heading() {
      return heading;
    }
  }
}

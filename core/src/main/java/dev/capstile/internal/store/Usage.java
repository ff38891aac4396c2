package dev.capstile.internal.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of some time add up to. Its size depends on the agents, tools and rules that were
 * configured, and not on how many calls, resources or made-up tools there were.
 *
 * <p>The ledger's summaries hold this as JSON, so a change here needs a migration that drops them.
 */
public record Usage(List<Calls> calls, List<Needs> needs, List<Rules> rules) {
  /** Stands for every agent that could not be authenticated. */
  public static final String STRANGER = "(unauthenticated)";

  /**
   * Calls that ended alike.
   *
   * @param tool null for all calls whose tool was not found, since callers can make up any name
   * @param names the commonest of those names, as in {@link Needs#commonest}
   * @param first when the earliest call was made
   */
  public record Calls(
      String agentId,
      @Nullable String tool,
      String outcome,
      @Nullable String reason,
      long count,
      Instant first,
      Instant last,
      Map<String, Long> names) {}

  /** How many of an agent's calls count for a rule, as {@link AuditedNeed#rulesUsed} tells. */
  public record Rules(String agentId, CitedRule rule, long count) {}

  /**
   * Needs that were decided alike, whatever became of their calls.
   *
   * @param rule as in {@link AuditedNeed}
   * @param count the calls that had at least one such need
   * @param least the resource that sorts first; all begin with what it shares with {@code greatest}
   * @param commonest for needs that were not met, a few resources with a lower bound on how often
   *     each came up. One that makes up more than a ninth of them is always there.
   */
  public record Needs(
      String agentId,
      String name,
      String verdict,
      @Nullable String reason,
      @Nullable String rule,
      long count,
      Instant last,
      String least,
      String greatest,
      Map<String, Long> commonest) {}
}

package dev.capstile.ledger.internal.history;

import dev.capstile.call.Reason;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.store.CitedRule;
import dev.capstile.internal.store.Usage;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.DateTimeFeature;

/** Adds up calls, and what other calls added up to. No key holds a text that a caller made up. */
final class UsageCounter {
  record CallKey(String agentId, @Nullable String tool, String outcome, @Nullable String reason) {}

  record NeedKey(
      String agentId,
      String name,
      String verdict,
      @Nullable String reason,
      @Nullable String rule) {}

  private record RuleKey(String agentId, CitedRule rule) {}

  private final Map<CallKey, SampledCount> calls = new LinkedHashMap<>();
  private final Map<NeedKey, SampledCount> needs = new LinkedHashMap<>();

  private final Map<RuleKey, Long> rules = new LinkedHashMap<>();

  void add(CallRow call) throws SQLException {
    Instant time = call.time();
    String reason = call.reason();
    String agent = Reason.UNAUTHENTICATED.code().equals(reason) ? Usage.STRANGER : call.agentId();
    String tool = call.foundItsTool() ? call.tool() : null;
    SampledCount ended = countOf(calls, new CallKey(agent, tool, call.outcome(), reason));
    ended.count(1, time, time);
    if (tool == null) {
      ended.sample(call.tool(), 1);
    }
    call.rulesUsed().forEach(rule -> rules.merge(new RuleKey(agent, rule), 1L, Long::sum));
    List<SampledCount> counted = new ArrayList<>();
    for (AuditedNeed need : call.needs()) {
      SampledCount decided =
          countOf(
              needs, new NeedKey(agent, need.name(), need.verdict(), need.reason(), need.rule()));
      if (!counted.contains(decided)) {
        counted.add(decided);
        decided.count(1, time, time);
      }
      decided.widen(need.resource());
      if (need.reason() != null) {
        decided.sample(need.resource(), 1);
      }
    }
  }

  void merge(Usage usage) {
    usage
        .rules()
        .forEach(
            more -> rules.merge(new RuleKey(more.agentId(), more.rule()), more.count(), Long::sum));
    for (Usage.Calls more : usage.calls()) {
      SampledCount ended =
          countOf(calls, new CallKey(more.agentId(), more.tool(), more.outcome(), more.reason()));
      ended.count(more.count(), more.first(), more.last());
      more.names().forEach(ended::sample);
    }
    for (Usage.Needs more : usage.needs()) {
      SampledCount decided =
          countOf(
              needs,
              new NeedKey(more.agentId(), more.name(), more.verdict(), more.reason(), more.rule()));
      decided.count(more.count(), more.last(), more.last());
      decided.widen(more.least());
      decided.widen(more.greatest());
      more.commonest().forEach(decided::sample);
    }
  }

  Usage toUsage() {
    return new Usage(
        calls.entrySet().stream().map(each -> each.getValue().toCalls(each.getKey())).toList(),
        needs.entrySet().stream().map(each -> each.getValue().toNeeds(each.getKey())).toList(),
        rules.entrySet().stream()
            .map(
                each ->
                    new Usage.Rules(each.getKey().agentId(), each.getKey().rule(), each.getValue()))
            .toList());
  }

  String toText() {
    return Json.MAPPER
        .writer()
        .with(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
        .writeValueAsString(toUsage());
  }

  static Usage parse(String text) {
    return Json.MAPPER.readValue(text, Usage.class);
  }

  private static <K> SampledCount countOf(Map<K, SampledCount> counts, K key) {
    return counts.computeIfAbsent(key, first -> new SampledCount());
  }
}

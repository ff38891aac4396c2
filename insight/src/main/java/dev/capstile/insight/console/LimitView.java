package dev.capstile.insight.console;

import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.capstile.call.Field;
import dev.capstile.insight.past.PastCall;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.LimitPartition;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An agent's limits, with what is left of each. */
final class LimitView {
  /** The ledger knows a count only by its hash, so the latest calls say whose counts to ask for. */
  private static final int CALLS_SEARCHED = 200;

  private static final int COUNTS_SHOWN = 5;

  private final OperatorActions operations;
  private final String agentId;
  private final Instant now;
  private @Nullable List<AuditedCall> latest;

  LimitView(OperatorActions operations, String agentId, Instant now) {
    this.operations = operations;
    this.agentId = agentId;
    this.now = now;
  }

  DomContent html(HeldRule rule, Limit limit) {
    return Html.remark(Html.plain("limit " + limit + ": "), strong(left(rule, limit)));
  }

  private DomContent left(HeldRule rule, Limit limit) {
    Duration window = limit.window();
    if (window == null) {
      return text("each run starts with all of it");
    }
    if (limit.each() == LimitPartition.AGENT) {
      return text(left(rule, limit, "") + " left");
    }
    List<String> members =
        latest().stream()
            .filter(call -> call.time().isAfter(now.minus(window)))
            .flatMap(call -> members(call, rule, limit.each()))
            .distinct()
            .limit(COUNTS_SHOWN)
            .toList();
    return members.isEmpty()
        ? text("no recent call used it")
        : Html.plain(
            members.stream()
                .map(member -> left(rule, limit, member) + " left for " + member)
                .collect(Collectors.joining(", ")));
  }

  private String left(HeldRule rule, Limit limit, String member) {
    return operations
        .limitLeft(agentId, rule.spec(), limit, member)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static Stream<String> members(AuditedCall call, HeldRule rule, LimitPartition partition) {
    Field field = partition.field();
    return PastCall.of(call).stream()
        .flatMap(past -> past.needs().stream())
        .filter(need -> rule.covers(need.need().name()) && need.mayLieIn(rule.scope()))
        .map(
            need ->
                Optional.ofNullable(need.need().resource())
                    .map(resource -> resource.folded().toString())
                    .orElse("*"))
        .flatMap(
            resource ->
                Stream.ofNullable(field == null ? resource : call.call().fields().get(field)));
  }

  private List<AuditedCall> latest() {
    if (latest == null) {
      latest =
          operations
              .audit()
              .history()
              .search(
                  CallQuery.ALL.with(Facet.AGENT, agentId),
                  CallHistory.Order.NEWEST,
                  null,
                  CALLS_SEARCHED)
              .calls();
    }
    return latest;
  }
}

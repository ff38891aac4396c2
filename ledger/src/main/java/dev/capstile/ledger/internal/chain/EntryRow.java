package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.RecordedOutcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An entry as the values of its columns. */
public final class EntryRow {
  private final Map<EntryColumn, @Nullable Object> values = new EnumMap<>(EntryColumn.class);

  private EntryRow(String kind) {
    values.put(EntryColumn.KIND, kind);
  }

  public static EntryRow of(ChainEntry entry) {
    return switch (entry) {
      case ChainEntry.Answered(CallRecord call, RecordedOutcome ending) ->
          new EntryRow("answered").call(call).ending(ending);
      case ChainEntry.Intent(CallRecord call) -> new EntryRow("intent").call(call);
      case ChainEntry.Settled(String callId, RecordedOutcome ending) ->
          new EntryRow("settled").text(EntryColumn.CALL_ID, callId).ending(ending);
      case ChainEntry.Event event ->
          new EntryRow("event")
              .text(EntryColumn.EVENT_TYPE, event.type())
              .text(EntryColumn.AGENT_ID, event.agentId())
              .text(EntryColumn.ACTOR_ID, event.by())
              .text(EntryColumn.DETAIL, Json.write(event.detail()));
    };
  }

  /** Every column's value, in order, for this row as the entry after {@code head}. */
  List<@Nullable Object> after(ChainHead head, String time) {
    values.put(EntryColumn.CHAIN, head.chain());
    values.put(EntryColumn.SEQ, head.seq() + 1);
    values.put(EntryColumn.TIME, time);
    List<@Nullable Object> ordered = new ArrayList<>(EntryColumn.NAMES.size() + 1);
    for (EntryColumn column : EntryColumn.values()) {
      ordered.add(values.get(column));
    }
    return ordered;
  }

  private EntryRow call(CallRecord call) {
    call.fields().forEach((field, value) -> text(EntryColumn.of(field), value));
    values.put(EntryColumn.DRY_RUN, call.dryRun() ? 1 : 0);
    return text(EntryColumn.CALL_ID, call.callId())
        .text(EntryColumn.DOOR, call.door())
        .text(EntryColumn.AGENT_ID, call.agentId())
        .text(EntryColumn.TOOL, call.tool())
        .text(EntryColumn.EFFECT, call.effect())
        .text(EntryColumn.ARGS_HASH, call.argsHash())
        .text(EntryColumn.POLICY_HASH, call.policyHash())
        .text(EntryColumn.DETAIL, Json.write(call.detail()));
  }

  private EntryRow ending(RecordedOutcome ending) {
    if (ending.duration() != null) {
      values.put(EntryColumn.DURATION_US, TimeUnit.MICROSECONDS.convert(ending.duration()));
    }
    return text(EntryColumn.OUTCOME, ending.outcome())
        .text(EntryColumn.REASON, ending.reason())
        .text(EntryColumn.OUTCOME_DETAIL, Json.write(ending.detail()));
  }

  private EntryRow text(EntryColumn column, @Nullable String text) {
    values.put(column, text == null ? null : StoredText.encode(text));
    return this;
  }
}

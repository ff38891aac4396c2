package dev.capstile.ledger.internal.chain;

import dev.capstile.call.Field;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The columns of {@code entries} that an entry's hash covers, in the order in which it does. */
public enum EntryColumn {
  CHAIN,
  SEQ,
  TIME,
  KIND,
  CALL_ID,
  DOOR,
  AGENT_ID,
  TOOL,
  EFFECT,
  ARGS_HASH,
  ACTOR_ID,
  WORKSPACE_ID,
  DOCUMENT_ID,
  SESSION_ID,
  RUN_ID,
  TOOL_CALL_ID,
  TRACE_ID,
  IDEMPOTENCY_KEY,
  DRY_RUN,
  POLICY_HASH,
  EVENT_TYPE,
  DETAIL,
  OUTCOME,
  REASON,
  DURATION_US,
  OUTCOME_DETAIL;

  public static final List<String> NAMES = Stream.of(values()).map(EntryColumn::sqlName).toList();

  private final String sqlName = name().toLowerCase(Locale.ROOT);

  /** The column that holds a field of the contract. */
  public static EntryColumn of(Field field) {
    return valueOf(field.name());
  }

  public String sqlName() {
    return sqlName;
  }
}

package dev.capstile.internal.store;

import dev.capstile.call.Field;
import org.jspecify.annotations.Nullable;

/** Something by which calls are searched and counted. Letter case is ignored. */
public enum Facet {
  AGENT(Match.NAME),
  ACTOR(Match.NAME),
  WORKSPACE(Match.NAME),
  TOOL(Match.NAME),
  OUTCOME(Match.NAME),
  REASON(Match.NAME),
  DOOR(Match.NAME),
  /** The name of each capability that the call needed. */
  CAPABILITY(Match.NAME),
  /** Each rule that the call counts for: as its text, and as {@link CitedRule#toString}. */
  RULE(Match.NAME),
  /** {@link #SENT} and {@link #IN_DOUBT}, where they hold. */
  WRITE(Match.NAME),
  /** The id of the call that this one repeats. */
  REPEATS(Match.NAME),
  RUN(Match.ID),
  SESSION(Match.ID),
  TRACE(Match.ID),
  APPROVAL(Match.ID),
  ARGS_HASH(Match.ID),
  RESOURCE(Match.PART);

  /** A write that was passed on to its tool, and did not fail. */
  public static final String SENT = "sent";

  /** A write that a person has yet to resolve. */
  public static final String IN_DOUBT = "in_doubt";

  /** How a value is looked for. */
  public enum Match {
    /** As a whole. Only these facets can be counted. */
    NAME,
    /** As a whole. Most values come up once, so only their hashes are indexed. */
    ID,
    /** Anywhere in the text. */
    PART
  }

  private final Match match;

  Facet(Match match) {
    this.match = match;
  }

  public Match match() {
    return match;
  }

  /** The call's field that this is; null if it is none. */
  public @Nullable Field field() {
    return switch (this) {
      case ACTOR -> Field.ACTOR_ID;
      case WORKSPACE -> Field.WORKSPACE_ID;
      case RUN -> Field.RUN_ID;
      case SESSION -> Field.SESSION_ID;
      case TRACE -> Field.TRACE_ID;
      default -> null;
    };
  }
}

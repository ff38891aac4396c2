package dev.capstile.internal.rules;

import dev.capstile.call.Field;
import dev.capstile.internal.source.Origin;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who or what has a count of its own. Two agents never share one. */
public enum LimitPartition {
  AGENT(null),
  ACTOR(Field.ACTOR_ID),
  WORKSPACE(Field.WORKSPACE_ID),
  RESOURCE(null);

  private final @Nullable Field field;

  LimitPartition(@Nullable Field field) {
    this.field = field;
  }

  /** The field of the call that tells the counts apart, if one does. */
  public @Nullable Field field() {
    return field;
  }

  /** The word as the configuration spells it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  static LimitPartition parse(String text, Origin origin) {
    return Stream.of(values())
        .filter(each -> text.strip().matches("(?i)(call\\.)?" + each.code() + "(_?id)?"))
        .findFirst()
        .orElseThrow(
            () -> origin.error("a limit counts for each agent, actor, workspace or resource"));
  }
}

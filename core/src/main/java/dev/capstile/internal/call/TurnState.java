package dev.capstile.internal.call;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller stands in an ACP session.
 *
 * @param folder the real path of the session's folder; null if the session is not known
 * @param open whether a prompt is being answered; between prompts nothing may be written
 * @param dryRun whether every write of this turn is only tried
 * @param parent the span that the prompt names as its own
 * @param sessionId the id that the agent gave the session, which no prompt changes
 */
public record TurnState(
    @Nullable Path folder,
    boolean open,
    boolean dryRun,
    @Nullable Traceparent parent,
    @Nullable String sessionId) {
  /** For a session whose id is a bound field. */
  public TurnState(
      @Nullable Path folder, boolean open, boolean dryRun, @Nullable Traceparent parent) {
    this(folder, open, dryRun, parent, null);
  }
}

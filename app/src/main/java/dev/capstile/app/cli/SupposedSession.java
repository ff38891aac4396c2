package dev.capstile.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.hook.OwnTools;
import dev.capstile.internal.sessions.CallFlow;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The session in which {@code explain} or a policy test supposes a call to be made.
 *
 * @param after the tools whose results it has read
 * @param prompt the person's words; null if there are none
 */
record SupposedSession(List<String> after, @Nullable String prompt) {
  boolean isGiven() {
    return !after.isEmpty() || prompt != null;
  }

  /**
   * Its state.
   *
   * @throws IllegalArgumentException if one of the tools cannot be found
   */
  SessionState state(String agentId, ToolSource tools, Instant now) {
    SessionState state = SessionState.NEW.withPrompt(requireNonNullElse(prompt, ""));
    for (String name : after) {
      try {
        GatedTool tool =
            tools
                .find(name)
                .or(() -> OwnTools.named(agentId, name))
                .orElseThrow(() -> new IllegalArgumentException("no tool is named " + name));
        state = state.afterReading(CallFlow.ofResult(name, tool.mapping().labels()), "", now);
      } catch (ToolSource.Unreachable down) {
        throw new IllegalArgumentException(down.getMessage(), down);
      }
    }
    return state;
  }
}

package dev.capstile.gateway.door.hook;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A coding agent whose hooks the gate can answer, and its names for the events. */
public enum HookClient {
  CLAUDE_CODE(
      Map.of(
          "PreToolUse", HookEvent.Kind.BEFORE_TOOL,
          "PostToolUse", HookEvent.Kind.AFTER_TOOL,
          "PostToolUseFailure", HookEvent.Kind.AFTER_TOOL,
          "UserPromptSubmit", HookEvent.Kind.PROMPT,
          "ConfigChange", HookEvent.Kind.SETTINGS_CHANGE,
          "SessionEnd", HookEvent.Kind.SESSION_END)),
  CODEX(
      Map.of(
          "PreToolUse", HookEvent.Kind.BEFORE_TOOL,
          "PostToolUse", HookEvent.Kind.AFTER_TOOL,
          "UserPromptSubmit", HookEvent.Kind.PROMPT,
          "SessionEnd", HookEvent.Kind.SESSION_END)),
  GEMINI(
      Map.of(
          "BeforeTool", HookEvent.Kind.BEFORE_TOOL,
          "AfterTool", HookEvent.Kind.AFTER_TOOL,
          "BeforeAgent", HookEvent.Kind.PROMPT,
          "SessionEnd", HookEvent.Kind.SESSION_END));

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, HookEvent.Kind> events;

  HookClient(Map<String, HookEvent.Kind> events) {
    this.events = events;
  }

  /** The client with this {@link #code}, in any letter case. */
  public static Optional<HookClient> named(String code) {
    return Stream.of(values()).filter(client -> client.code().equalsIgnoreCase(code)).findFirst();
  }

  /** Its name in commands, rules and profiles, such as {@code claude-code}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The events that the gate wants to hear, by the client's names, in the order of their kinds. */
  public List<Map.Entry<String, HookEvent.Kind>> events() {
    return events.entrySet().stream()
        .sorted(
            Map.Entry.<String, HookEvent.Kind>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey()))
        .toList();
  }

  /** Its name for the event that comes before each tool. */
  public String beforeTool() {
    return events().getFirst().getKey();
  }

  HookEvent.Kind kindOf(String event) {
    return events.getOrDefault(event, HookEvent.Kind.OTHER);
  }
}

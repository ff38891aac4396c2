package dev.capstile.e2e.frameworks;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** What a scripted model does with one request: it makes all these calls at once, then stops. */
public final class ModelScript {
  /** A tool call as a model spells it. */
  public record Asked(String id, String tool, String arguments) {}

  private static final Map<String, ModelScript> BY_PROMPT = new ConcurrentHashMap<>();

  final String prompt = UUID.randomUUID().toString();
  final List<Asked> calls;

  /** The tools that the model was shown. */
  volatile List<String> offered;

  /** What the model was told of each call. */
  volatile List<String> heard;

  public ModelScript(Asked... calls) {
    this.calls = List.of(calls);
    BY_PROMPT.put(prompt, this);
  }

  /** One call, with single quotes for double ones. */
  static ModelScript of(String tool, String arguments) {
    return new ModelScript(asked("id-1", tool, arguments));
  }

  static Asked asked(String id, String tool, String arguments) {
    return new Asked(id, tool, arguments.replace('\'', '"'));
  }

  static ModelScript forPrompt(String prompt) {
    return BY_PROMPT.get(prompt);
  }

  /** What the model was told of its first call. */
  public String text() {
    return heard.getFirst();
  }
}

package dev.capstile.internal.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A task as it was declared.
 *
 * @param caps allow rules, whose scopes may hold parameters
 * @param otherwiseAsk whether a call outside the caps goes to a person instead of being blocked
 */
public record TaskSpec(String name, List<RuleSpec> caps, boolean otherwiseAsk) {
  public TaskSpec {
    caps = List.copyOf(caps);
  }

  /** The names of the parameters, sorted. */
  public List<String> parameters() {
    return caps.stream()
        .flatMap(cap -> Stream.concat(Stream.of(cap.cap()), cap.except().stream()))
        .flatMap(TaskParameters::namesIn)
        .distinct()
        .sorted()
        .toList();
  }

  /** What each of a policy's tasks says, in any order. Throws at the first that is malformed. */
  public static Map<String, Object> spellings(PolicySpec policy) {
    Map<String, Object> spelt = new HashMap<>();
    for (TaskSpec task : policy.tasks()) {
      RuleSet caps =
          RunCapabilities.compile(new RuleCompiler(policy, TaskParameters.SAMPLES), task.caps);
      spelt.put(task.name, List.of(caps.spelling(), task.otherwiseAsk));
    }
    return spelt;
  }
}

package dev.capstile.insight.suggest;

import static java.util.Objects.requireNonNull;

import dev.capstile.insight.past.PastCall;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.TaskSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.store.AuditedCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Learns from recorded calls, and writes the configuration anew with the allows that they used. */
public final class Suggestion {

  /**
   * A whole configuration.
   *
   * @param advice for each agent that was changed; one with no call to learn from is not
   */
  public record SuggestedConfig(String text, List<AgentAdvice> advice) {}

  private final ConfigurationFile file;
  private final Policy policy;
  private final ScopeCandidates candidates;
  private final SecretFiles secretFiles;
  private final Map<String, UsageLearner> learners = new TreeMap<>();

  /** Takes the guards of all tools, since no suggested scope may unlock what they guard. */
  public Suggestion(ConfigurationFile file, List<GuardedFiles> guards) {
    this.file = file;
    this.policy = Policy.compile(file.policy());
    this.candidates = new ScopeCandidates(policy.spec(), guards);
    this.secretFiles = new SecretFiles(policy.spec());
  }

  /** Learns from one more call. */
  public void add(AuditedCall audited) {
    if (policy.agent(audited.agentId()) != null) {
      PastCall.of(audited)
          .ifPresent(
              learners.computeIfAbsent(
                      audited.agentId(),
                      id -> new UsageLearner(policy, id, candidates, secretFiles))
                  ::learn);
    }
  }

  /**
   * The configuration that follows from the calls so far.
   *
   * @throws InvalidConfiguration if the file's layout cannot be edited safely
   */
  public SuggestedConfig result() {
    List<AgentAdvice> given = new ArrayList<>();
    learners.forEach(
        (id, learner) ->
            given.add(learner.advice(new AgentEdit(file, policy, id).withVariables()::contains)));
    given.removeIf(advice -> advice.history().calls() == 0);
    return new SuggestedConfig(rewritten(given).orElseThrow(() -> cannotRewrite(given)), given);
  }

  /** Empty if the edit went wrong. It can do so and still load, so what must stay is compared. */
  private Optional<String> rewritten(List<AgentAdvice> given) {
    Map<AgentEdit, AgentAdvice> edits = new LinkedHashMap<>();
    given.forEach(advice -> edits.put(new AgentEdit(file, policy, advice.agentId()), advice));
    try {
      var draft = new ConfigEditor(file);
      AgentEdit.apply(edits, policy.spec(), draft);
      return keepsTheRest(Policy.compile(draft.file().policy()), given)
          ? Optional.of(draft.file().text())
          : Optional.empty();
    } catch (InvalidConfiguration broken) {
      // Its line is one of the draft, which the user never sees.
      return Optional.empty();
    }
  }

  /** Finds the first agent whose edit goes wrong, by halving the list. */
  private InvalidConfiguration cannotRewrite(List<AgentAdvice> given) {
    int good = 0;
    int bad = given.size();
    while (bad - good > 1) {
      int middle = (good + bad) / 2;
      if (rewritten(given.subList(0, middle)).isPresent()) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    String id = given.get(good).agentId();
    return requireNonNull(policy.agent(id))
        .origin()
        .error(
            "'%s' cannot be rewritten without changing more of the file; write it out with no YAML anchor"
                .formatted(id));
  }

  private boolean keepsTheRest(Policy after, List<AgentAdvice> given) {
    Map<String, AgentAdvice> edited = new HashMap<>();
    given.forEach(advice -> edited.put(advice.agentId(), advice));
    if (!TaskSpec.spellings(policy.spec()).equals(TaskSpec.spellings(after.spec()))
        || policy.spec().agents().size() != after.spec().agents().size()) {
      return false;
    }
    for (AgentSpec agent : policy.spec().agents()) {
      AgentAdvice advice = edited.get(agent.id());
      Set<String> was = untouched(policy, agent.id(), advice != null);
      Set<String> is = untouched(after, agent.id(), advice != null);
      int added = advice == null ? 0 : advice.denies().size();
      if (!is.containsAll(was) || is.size() != was.size() + added) {
        return false;
      }
    }
    return true;
  }

  private static Set<String> untouched(Policy policy, String agentId, boolean edited) {
    return HeldRule.of(policy, agentId).stream()
        .filter(
            rule ->
                !edited
                    || rule.spec().verdict() != Verdict.ALLOW
                    || !rule.spec().limits().isEmpty())
        .map(HeldRule::spelling)
        .collect(Collectors.toSet());
  }
}

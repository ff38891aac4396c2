package dev.capstile.insight.past;

import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.condition.Condition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides one need of a past call for every result that its unknown conditions could have had. */
final class PossibleDecisions {
  /** Each unknown condition triples the work. */
  private static final int MAX_UNKNOWN = 4;

  /** Each use of {@code args}, with the argument if it names one. */
  private static final Pattern ARGUMENT = Pattern.compile("\\bargs\\b(?:\\.(\\w++)(?!\\s*\\())?");

  private final PastCall call;
  private final Policy policy;
  private final Need need;
  private final List<NeedDecision> decisions = new ArrayList<>();

  PossibleDecisions(PastCall call, Policy policy, Need need) {
    this.call = call;
    this.policy = policy;
    this.need = need;
  }

  /** Empty if too many conditions are unknown. */
  List<NeedDecision> all() {
    return decide(Map.of()) ? decisions : List.of();
  }

  private boolean decide(Map<String, @Nullable Boolean> assumed) {
    List<String> unknown = new ArrayList<>();
    CallFacts facts =
        call.facts(
            (source, test) -> {
              String id = Condition.id(source);
              if (call.truths().containsKey(id)) {
                return (Boolean) call.truths().get(id);
              }
              if (readsOnlyWhatWasKept(source)) {
                return test.get();
              }
              if (!assumed.containsKey(source)) {
                unknown.add(source);
              }
              return assumed.get(source);
            });
    Decision decision = policy.decide(call.audited().agentId(), List.of(need), facts);
    if (unknown.isEmpty()) {
      decisions.addAll(decision.rulings());
      return true;
    }
    for (Boolean truth : new @Nullable Boolean[] {true, false, null}) {
      Map<String, @Nullable Boolean> more = new HashMap<>(assumed);
      more.put(unknown.getFirst(), truth);
      if (more.size() > MAX_UNKNOWN || !decide(more)) {
        return false;
      }
    }
    return true;
  }

  private boolean readsOnlyWhatWasKept(String source) {
    Set<String> kept = call.keptArgs().keySet();
    return ARGUMENT.matcher(source).results().allMatch(use -> kept.contains(use.group(1)));
  }
}

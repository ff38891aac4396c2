package dev.capstile.insight.suggest;

import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Scope;
import java.util.ArrayList;
import java.util.List;

/** How far a suggested scope may go. */
sealed interface ScopeBounds {
  boolean holds(SuggestedScope place);

  /** Whether the agent could already reach the guarded name at this index of the scope. */
  boolean unlocks(SuggestedScope place, int index);

  /** No further than the rule that it replaces. */
  record Within(Scope scope) implements ScopeBounds {
    @Override
    public boolean holds(SuggestedScope place) {
      return scope.covers(place.scope());
    }

    @Override
    public boolean unlocks(SuggestedScope place, int index) {
      return scope.spellsOut(place.scope().example(), index);
    }
  }

  /**
   * For what observe mode let through: no pattern may overlap a rule with conditions or exceptions,
   * since a plain allow would override them.
   */
  record Around(List<Scope> withTerms) implements ScopeBounds {
    static Around rulesFor(String capability, List<HeldRule> permits) {
      List<Scope> withTerms = new ArrayList<>();
      for (HeldRule rule : permits) {
        if (rule.covers(capability)) {
          if (rule.spec().verdict() == Verdict.ALLOW) {
            withTerms.addAll(rule.except());
          }
          if (isConditional(rule)) {
            withTerms.add(rule.scope());
          }
        }
      }
      return new Around(withTerms);
    }

    @Override
    public boolean holds(SuggestedScope place) {
      return place.reach() == SuggestedScope.Reach.ITSELF
          || withTerms.stream().noneMatch(place.scope()::overlaps);
    }

    @Override
    public boolean unlocks(SuggestedScope place, int index) {
      return false;
    }
  }

  /** Whether the rule gives its scope only at some times, in some places or to some calls. */
  static boolean isConditional(HeldRule rule) {
    RuleSpec spec = rule.spec();
    return spec.when() != null
        || spec.expiresAt() != null
        || !spec.environments().isEmpty()
        || rule.usesFields();
  }
}

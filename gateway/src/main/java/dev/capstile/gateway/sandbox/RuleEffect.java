package dev.capstile.gateway.sandbox;

import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;

/** What a rule does to the mounts, which cannot weigh a condition, count or ask. */
enum RuleEffect {
  GIVES,
  TAKES,
  NONE;

  /** With {@code hooked}, hooks hold the program's own tools to an allow's condition and limits. */
  static RuleEffect of(CallerRule rule, boolean hooked) {
    if (!isAboutFiles(rule)) {
      return NONE;
    }
    RuleSpec spec = rule.spec();
    return switch (spec.verdict()) {
      // Hooks do not see what a script opens, so nobody would be asked.
      case DENY, ASK -> TAKES;
      case ALLOW -> {
        // A limit counts every call that it matches, also one that another rule allows.
        if (!hooked && !spec.limits().isEmpty()) {
          yield TAKES;
        }
        yield hooked || spec.when() == null ? GIVES : NONE;
      }
    };
  }

  static boolean isAboutFiles(CallerRule rule) {
    return rule.covers("fs.read", Resource.FILE) || rule.covers("fs.write", Resource.FILE);
  }

  /** Whether a scope picks some files wherever they lie, as {@code **}{@code /.env} does. */
  static boolean floats(Scope scope) {
    return !scope.segments().stream().allMatch(Glob::isAnyDepth)
        && scope.segments().getFirst().isAnyDepth();
  }
}

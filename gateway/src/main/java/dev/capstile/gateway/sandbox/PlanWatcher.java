package dev.capstile.gateway.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.scope.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Notices when the mounts give more than the rules. That happens when a rule expires, and when a
 * held file is replaced from outside, since the kernel then drops the mount that covered it.
 */
final class PlanWatcher {
  private final Map<Path, Object> identities = new HashMap<>();
  private final Optional<RuleSpec> firstToExpire;

  PlanWatcher(SandboxSpec spec, MountPlan plan) {
    plan.restrictions().forEach(path -> identities.put(path, identity(path, plan)));
    firstToExpire =
        expiring(spec).min(Comparator.comparing(rule -> requireNonNull(rule.expiresAt())));
  }

  /** The rules that give a mount for a time, and that no lasting rule stands in for. */
  static Stream<RuleSpec> expiring(SandboxSpec spec) {
    List<CallerRule> giving =
        spec.rules().agent().stream()
            .filter(rule -> !spec.hooked() && RuleEffect.of(rule, false) == RuleEffect.GIVES)
            .toList();
    return giving.stream()
        .filter(rule -> rule.spec().expiresAt() != null)
        .filter(rule -> giving.stream().noneMatch(other -> outlasts(other, rule)))
        .map(CallerRule::spec)
        .distinct();
  }

  /** Why the program must end; empty if it may go on. */
  Optional<String> fault(MountPlan plan, Instant now) {
    for (var held : identities.entrySet()) {
      if (!held.getValue().equals(identity(held.getKey(), plan))) {
        String check =
            GitFolder.isSettings(held.getKey())
                ? " (see that you know its settings before you use git)"
                : "";
        return Optional.of(
            held.getKey() + " was replaced, so the sandbox no longer holds it" + check);
      }
    }
    return firstToExpire
        .filter(rule -> !now.isBefore(requireNonNull(rule.expiresAt())))
        .map(rule -> "the rule '" + rule.text() + "' has expired");
  }

  private static boolean outlasts(CallerRule lasting, CallerRule rule) {
    return lasting.spec().expiresAt() == null
        && lasting.except().isEmpty()
        && lasting.scope().covers(rule.scope())
        && Stream.of("fs.read", "fs.write")
            .allMatch(
                name -> lasting.covers(name, Resource.FILE) || !rule.covers(name, Resource.FILE));
  }

  /** Git replaces its settings at every change, so there only a risky change counts. */
  private static Object identity(Path path, MountPlan plan) {
    if (GitFolder.isSettings(path) && plan.accessTo(path) == Access.READ) {
      return GitFolder.unusualSettings(path);
    }
    try {
      return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
    } catch (IOException gone) {
      return "missing";
    }
  }
}

package dev.capstile.gateway.sandbox;

import dev.capstile.internal.call.CallerRules;
import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A plan in words: what the program sees, and what of the policy the kernel cannot hold. */
public final class PlanReport {
  private PlanReport() {}

  /** Plans a sandbox and describes it, with {@code all} the caller's rules. Changes nothing. */
  public static List<String> lines(SandboxSpec spec, CallerRules all, DiskTree tree) {
    MountPlan plan = MountPlanner.plan(spec, tree);
    tree.forget();
    List<String> lines =
        new ArrayList<>(List.of("Files (no other path exists, and /tmp is private):"));
    plan.mounts().values().stream()
        .filter(mount -> isNews(mount, plan))
        .sorted(Comparator.comparing(Mount::path))
        .forEach(mount -> lines.add("  %-9s%s".formatted(mount.kind().label, mount.path())));
    List<CallerRule> rules = all.layers().stream().flatMap(List::stream).toList();
    section(
        lines,
        "Network (only through the proxy, which checks each connection):",
        rules.stream()
            .filter(rule -> rule.covers("net.connect", Resource.URL))
            .map(rule -> rule.spec().text()));
    Map<String, Set<String>> gaps = new LinkedHashMap<>();
    for (CallerRule rule : rules) {
      gap(rule, spec.hooked())
          .ifPresent(why -> gaps.computeIfAbsent(why, _ -> new LinkedHashSet<>()).add(cite(rule)));
    }
    gaps.forEach((why, texts) -> section(lines, why, texts.stream()));
    List<String> expiring =
        PlanWatcher.expiring(spec).map(rule -> rule.text() + ", at " + rule.expiresAt()).toList();
    if (!expiring.isEmpty()) {
      section(
          lines,
          "Mounts cannot expire, so the program is ended when one of these does:",
          expiring.stream());
    }
    return lines;
  }

  /** A mount that only keeps a folder from being renamed says nothing about access. */
  private static boolean isNews(Mount mount, MountPlan plan) {
    return mount.kind().access != plan.accessTo(mount.path().getParent());
  }

  private static String cite(CallerRule rule) {
    RuleSpec spec = rule.spec();
    return spec.fromBuiltinRole() && !RuleEffect.isAboutFiles(rule)
        ? "the " + rule.name() + " rules of " + spec.origin().file()
        : spec.text() + (spec.when() == null ? "" : " when " + spec.when());
  }

  private static Optional<String> gap(CallerRule rule, boolean hooked) {
    RuleSpec spec = rule.spec();
    if (!RuleEffect.isAboutFiles(rule)) {
      return Optional.of(
              hooked
                  ? "The kernel cannot hold commands or pages. Hooks hold these for the agent's own tools:"
                  : "The kernel cannot hold commands or pages, and there are no hooks, so these are not held:")
          .filter(_ -> rule.name().startsWith("shell.") || rule.name().startsWith("web."));
    }
    boolean plain = spec.when() == null && spec.limits().isEmpty();
    if (spec.verdict() == Verdict.DENY && !plain) {
      return Optional.of("The kernel cannot hold a condition, so these always deny:");
    }
    if (spec.verdict() == Verdict.ASK) {
      return Optional.of(
          "The kernel cannot ask, so these give nothing, even when a person approves:");
    }
    if (!plain) {
      return Optional.of(
          hooked
              ? "The kernel cannot hold a condition or a limit. Hooks hold these for the agent's own tools, and not for what those start:"
              : "The kernel cannot hold a condition or a limit, so these give nothing:");
    }
    if (PathPatterns.spellsOutPath(rule.scope().segments())) {
      return Optional.empty();
    }
    return Optional.of(
        spec.verdict() == Verdict.DENY
            ? "Held for the files that exist at the start, but not in the system's folders or toolchains, nor a shipped role's in installed packages:"
            : "These give only what exists at the start (with a leading **, in the working folder):");
  }

  private static void section(List<String> lines, String heading, Stream<String> items) {
    List<String> distinct = items.distinct().toList();
    lines.addAll(List.of("", heading));
    (distinct.isEmpty() ? List.of("none") : distinct).forEach(item -> lines.add("  " + item));
  }
}

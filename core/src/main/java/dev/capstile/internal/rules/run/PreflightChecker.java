package dev.capstile.internal.rules.run;

import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.Coverage;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.TaskRequirement;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.text.ShellWords;
import dev.capstile.policy.Preflight;
import dev.capstile.policy.Preflight.Line;
import dev.capstile.policy.Preflight.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out preflights for one caller at one moment.
 *
 * @param parent the run that the caller is in, if any
 */
public record PreflightChecker(
    Policy policy,
    OwnFiles ownFiles,
    String agentId,
    BoundFields bound,
    @Nullable ActiveRun parent,
    Instant now) {
  /** A day's notice lets a person renew a right before tomorrow's run needs it. */
  private static final Duration SOON = Duration.ofHours(24);

  /** Throws IllegalArgumentException if a cap or a parameter is malformed. */
  public Preflight of(RunSpec terms) {
    List<TaskRequirement> required = terms.compile(policy).requirements(terms.caps(), bound);
    List<Line> lines = new ArrayList<>();
    List<TaskRequirement> toGrant = new ArrayList<>();
    for (TaskRequirement wanted : required) {
      Coverage held = Coverage.of(wanted, policy, agentId, now);
      List<Coverage> inherited = new ArrayList<>();
      String barrier = held.denied() ? held.gap() : barrier(wanted, inherited);
      if (barrier != null) {
        lines.add(missing(wanted, barrier));
      } else if (held.gap() == null) {
        lines.add(met(wanted, held, inherited));
      } else if (policy.observes(agentId)) {
        String why = held.gap() + "; observe mode lets through what only lacks a rule";
        lines.add(new Line(wanted.toString(), Status.CONDITIONAL, why, null));
      } else if (!wanted.canBeSpelt()) {
        lines.add(missing(wanted, held.gap() + ", and no scope can spell exactly this resource"));
      } else {
        lines.add(missing(wanted, held.gap()));
        if (toGrant.stream().noneMatch(other -> other.covers(wanted))) {
          toGrant.removeIf(wanted::covers);
          toGrant.add(wanted);
        }
      }
    }
    List<String> beyond = Coverage.beyond(required, policy, agentId, now);
    return new Preflight(
        agentId, terms.task(), lines, beyond, toGrant.stream().map(this::grant).toList());
  }

  /**
   * What stands in the way whatever the agent holds; null if nothing surely does.
   *
   * @param inherited gets how each run above covers it
   */
  private @Nullable String barrier(TaskRequirement wanted, List<Coverage> inherited) {
    Resource only = wanted.onlyResource();
    if (only != null && ownFiles.contains(only)) {
      return "it is one of Capstile's own files, so no grant can help";
    }
    for (ActiveRun ancestor = parent; ancestor != null; ancestor = ancestor.parent()) {
      Coverage coverage = Coverage.of(wanted, ancestor.caps(policy), now);
      if (coverage.gap() != null) {
        return "the run " + ancestor.id() + " does not cover it, so no grant can help";
      }
      inherited.add(coverage);
    }
    return null;
  }

  private Line met(TaskRequirement wanted, Coverage held, List<Coverage> inherited) {
    List<String> doubts = new ArrayList<>(held.doubts());
    Coverage.ownTerms(wanted, now).ifPresent(doubts::add);
    if (ownFiles.places().stream().anyMatch(wanted::reachesInto)) {
      doubts.add("Capstile's own files in it stay out of reach");
    }
    Instant until = held.until();
    for (Coverage coverage : inherited) {
      coverage.doubts().forEach(doubt -> doubts.add("in a run above, " + doubt));
      until = Collections.min(List.of(until, coverage.until()));
    }
    Instant soon = until.isBefore(now.plus(SOON)) ? until : null;
    if (doubts.isEmpty()) {
      Status status = held.asked() ? Status.NEEDS_APPROVAL : Status.HELD;
      return new Line(wanted.toString(), status, null, soon);
    }
    if (held.asked()) {
      doubts.addFirst("each call needs approval");
    }
    String why = String.join("; ", new LinkedHashSet<>(doubts));
    return new Line(wanted.toString(), Status.CONDITIONAL, why, soon);
  }

  private static Line missing(TaskRequirement wanted, String why) {
    return new Line(wanted.toString(), Status.MISSING, why, null);
  }

  private String grant(TaskRequirement wanted) {
    return "capstile grant --agent %s %s --ttl 1h"
        .formatted(ShellWords.of(agentId), ShellWords.of(wanted.toString()));
  }
}

package dev.capstile.insight.suggest;

import dev.capstile.internal.mapping.GuardedFiles;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.file.SegmentMatcher;
import dev.capstile.internal.source.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows which scopes are worth suggesting in one configuration, and how to write them. */
final class ScopeCandidates {
  /** An agent chose the text. These would be a wildcard or a variable, or hide from a reader. */
  private static final Pattern UNSPELLABLE = Pattern.compile("[*/\\p{C}\\p{Zl}\\p{Zp}]|\\$\\{");

  private static final long ANY_CASE = -1;

  private final PolicySpec policy;
  private final List<String> project;
  private final List<GuardedFiles> guards;

  ScopeCandidates(PolicySpec policy, List<GuardedFiles> guards) {
    this.policy = policy;
    this.project = PathResolver.resolve(policy.base(), "").resource().segments();
    this.guards = guards;
  }

  /** Whether the place is the project's folder, or all of a type. */
  boolean isTop(SuggestedScope place) {
    return place.segments().isEmpty() || (isFile(place) && place.segments().equals(project));
  }

  /** The trees that hold a file of the project, widest first, but not the whole project. */
  Stream<SuggestedScope> foldersOf(Resource file) {
    List<String> segments = file.segments();
    if (!file.type().equals(Resource.FILE) || !startsWith(segments, project)) {
      return Stream.empty();
    }
    return IntStream.range(project.size() + 1, segments.size())
        .mapToObj(end -> new Resource(Resource.FILE, segments.subList(0, end)))
        .map(folder -> SuggestedScope.of(folder, SuggestedScope.Reach.TREE));
  }

  /** Use of some hosts, programs or folders says nothing about the others beside them. */
  boolean isNeighbourhood(SuggestedScope place) {
    List<String> segments = place.segments();
    return switch (place.type()) {
      case Resource.COMMAND -> false;
      case Resource.URL -> segments.size() >= Resource.URL_ORIGIN;
      case Resource.FILE ->
          startsWith(segments, project) || (segments.size() > 2 && !startsWith(project, segments));
      default -> true;
    };
  }

  /** The indexes of a place's segments which, spelt out in a rule, would unlock guarded files. */
  IntStream guardsNamedBy(String capability, SuggestedScope place) {
    if (!isFile(place)) {
      return IntStream.empty();
    }
    // It may have been used before it was guarded, or by a tool with no guards.
    var file = new Resource(Resource.FILE, place.segments(), ANY_CASE);
    int depth = place.segments().size();
    return guards.stream()
        .flatMap(each -> each.paths().getOrDefault(capability, List.of()).stream())
        .flatMapToInt(
            run ->
                IntStream.range(0, depth)
                    .filter(
                        // A pattern's wildcard may supply the rest of the guarded path.
                        i ->
                            i + run.size() <= depth || place.reach() != SuggestedScope.Reach.ITSELF)
                    .filter(
                        i ->
                            SegmentMatcher.matchAt(
                                file, i, run.subList(0, Math.min(run.size(), depth - i)))));
  }

  /** A scope that means exactly this place; empty if there is none. */
  Optional<String> spell(SuggestedScope place) {
    if (place.segments().stream().anyMatch(segment -> UNSPELLABLE.matcher(segment).find())) {
      return Optional.empty();
    }
    // Reading it back catches placeholders, stray spaces, and a link that now lies in the path.
    String text = text(place);
    return read("x on " + text)
        .filter(
            rule ->
                rule.alone()
                    && !rule.usesFields()
                    && rule.scope().covers(place.scope())
                    && place.scope().covers(rule.scope()))
        .map(rule -> text);
  }

  /** Whether a rule can give this capability and no other. */
  boolean canName(String capability) {
    return !UNSPELLABLE.matcher(capability.replace('/', '.')).find()
        && read(capability).filter(rule -> rule.name().equals(capability)).isPresent();
  }

  /** The place for a person to read, which a rule might read otherwise. */
  String text(SuggestedScope place) {
    List<String> parts = new ArrayList<>(place.segments());
    parts.addAll(place.ending());
    if (isFile(place)) {
      return startsWith(parts, project)
          ? String.join(
              "/", Stream.concat(Stream.of("file:."), parts.stream().skip(project.size())).toList())
          : "file:/" + String.join("/", parts);
    }
    if (place.type().equals(Resource.URL)) {
      parts.replaceAll(part -> part.replace("%", "%25").replace("?", "%3F").replace("#", "%23"));
      return new Resource(Resource.URL, parts).toString();
    }
    return place.type() + ":" + String.join("/", parts);
  }

  private Optional<HeldRule> read(String cap) {
    try {
      return Optional.of(HeldRule.of(policy, RuleSpec.of(Verdict.ALLOW, cap, Origin.CODE)));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static boolean isFile(SuggestedScope place) {
    return place.type().equals(Resource.FILE);
  }

  private static boolean startsWith(List<String> path, List<String> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }
}
